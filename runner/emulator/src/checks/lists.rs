//! Growth of the lists that can become very long.

/// A shorter list grows as usual.
const LONG: usize = 256 << 10;
/// The C library gives a block of this size a mapping of its own, which costs nothing until it is touched and grows in
/// place. A list that doubled within the heap would leave each of its old copies behind, unused but resident.
const MAPPED: usize = 33 << 20;

/// Makes room for so many more items.
#[inline(always)]
pub fn reserve<T>(list: &mut Vec<T>, more: usize) {
    #[cold]
    fn grow<T>(list: &mut Vec<T>, more: usize) {
        list.reserve(if size_of_val(&list[..]) < LONG { more } else { more.max(MAPPED / size_of::<T>()) });
    }
    if list.capacity() - list.len() < more {
        grow(list, more);
    }
}

#[inline(always)]
pub fn push<T>(list: &mut Vec<T>, item: T) {
    reserve(list, 1);
    list.push(item);
}
