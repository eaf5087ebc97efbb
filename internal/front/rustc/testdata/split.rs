#[cupel::test]
fn words() {
    let words: Vec<&str> = "Mary had a little lamb".split(' ').collect();
    assert_eq!(words, ["Mary", "had", "a", "little", "lamb"]);
}
