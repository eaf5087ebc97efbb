// An enum and a counter stay consistent however many events arrive.
// expect: verified

#[derive(PartialEq)]
enum Door {
    Open,
    Shut,
}

#[cupel::test]
fn door() {
    let (mut door, mut waited) = (Door::Shut, 0u8);
    while cupel::any() {
        if door == Door::Open && waited < 30 {
            waited += 1;
        } else {
            waited = 0;
            door = if cupel::any() { Door::Open } else { Door::Shut };
        }
        assert!(waited <= 30 && (door == Door::Open || waited == 0));
    }
}
