// Contracts prove themselves, and callers and recursive calls use them.
// expect: verified

#[cupel::requires(a <= b)]
#[cupel::ensures(|mid| a <= *mid && *mid <= b)]
fn middle(a: u32, b: u32) -> u32 {
    a + (b - a) / 2
}

#[cupel::requires(*counter < 100)]
#[cupel::modifies(counter)]
#[cupel::ensures(|_| *counter <= old(*counter) + 1)]
fn advance(counter: &mut u32) {
    *counter = middle(*counter, *counter + 1);
}

#[cupel::requires(n <= 1_000_000)]
#[cupel::ensures(|twice| *twice == 2 * n)]
fn double(mut n: u32) -> u32 {
    if n == 0 {
        return 0;
    }
    n -= 1;
    double(n) + 2
}
