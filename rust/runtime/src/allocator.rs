//! The global allocator, which never fails, and which checks the layouts that it is given.

use cupel::engine::fail;

const FAMILY: i32 = 3;

extern "C" {
    fn __cupel_allocate(size: usize, align: usize, family: i32) -> *mut u8;
    fn __cupel_release(block: *mut u8, family: i32);
    fn __cupel_heap_size(block: *mut u8, family: i32) -> usize;
    fn __cupel_block_alignment(block: *mut u8) -> usize;
    fn __cupel_are_apart(a: *const (), b: *const (), size: usize) -> bool;
}

#[export_name = "cupel provides __rust_alloc"]
unsafe fn allocate(size: usize, align: usize) -> *mut u8 {
    if size == 0 {
        fail(c"invalid-value", &|f| f.write_str("the allocator is asked for a block of no bytes"));
    }
    __cupel_allocate(size, align, FAMILY)
}

#[export_name = "cupel provides __rust_alloc_zeroed"]
unsafe fn allocate_zeroed(size: usize, align: usize) -> *mut u8 {
    let block = allocate(size, align);
    block.write_bytes(0, size);
    block
}

#[export_name = "cupel provides __rust_dealloc"]
unsafe fn deallocate(block: *mut u8, size: usize, align: usize) {
    let made = (__cupel_heap_size(block, FAMILY), __cupel_block_alignment(block));
    if (size != made.0) | (align != made.1) {
        fail(c"bad-free", &|f| {
            write!(
                f,
                "the layout has size {size} and alignment {align}, but the block was made with {} and {}",
                made.0, made.1
            )
        });
    }
    __cupel_release(block, FAMILY);
}

/// The block always moves, which exposes every stale pointer.
#[export_name = "cupel provides __rust_realloc"]
unsafe fn reallocate(old: *mut u8, old_size: usize, align: usize, size: usize) -> *mut u8 {
    let block = allocate(size, align);
    block.copy_from_nonoverlapping(old, old_size.min(size).min(__cupel_heap_size(old, FAMILY)));
    deallocate(old, old_size, align);
    block
}

/// Allocations touch one of these two, only to make the linker insist on an allocator.
#[export_name = "cupel provides __rust_no_alloc_shim_is_unstable_v2"]
fn allocator_is_linked() {}

#[export_name = "cupel provides __rust_no_alloc_shim_is_unstable"]
static ALLOCATOR_MARK: u8 = 0;

#[export_name = "cupel provides __rust_alloc_error_handler"]
fn allocation_failed(size: usize, _align: usize) -> ! {
    fail(c"abort", &|f| write!(f, "memory allocation of {size} bytes failed"))
}

/// The original subtracts addresses, which would make the solver lay out the heap.
#[export_name = "cupel replaces core::ub_checks::maybe_is_nonoverlapping::runtime"]
unsafe fn are_apart(a: *const (), b: *const (), size: usize, count: usize) -> bool {
    let (bytes, overflows) = size.overflowing_mul(count);
    !overflows & __cupel_are_apart(a, b, bytes)
}
