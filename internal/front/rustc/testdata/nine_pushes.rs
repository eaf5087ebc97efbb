#[cupel::test]
fn pushes() {
    let mut names = Vec::new();
    for _ in 0..9 {
        names.push(String::from("name"));
    }
    assert_eq!(names.len(), 9);
}
