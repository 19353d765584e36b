//! State spaces, memory orders and scopes: all that an instruction says about an access.
//!
//! Global and constant addresses have 64 bits. Local and shared addresses have 32, and appear in the generic space
//! under a fixed upper half, their window.

pub const LOCAL_WINDOW: u64 = 0x10;
pub const SHARED_WINDOW: u64 = 0x11;
const CODE_WINDOW: u64 = 0x12;

/// The kernel's parameters lie at this local address, and those of other functions in their frames.
pub const PARAMETERS: u64 = 1 << 31;
/// A shared address holds the block's rank in its cluster above these bits.
pub const RANK_SHIFT: u32 = 24;
/// The first shared and the first local address, so that no variable lies at null.
pub const FIRST_ADDRESS: u64 = 1024;
/// The bytes of the widest access.
pub const WIDEST: u64 = 32;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Space {
    Generic,
    Global,
    Shared,
    Local,
}

impl Space {
    /// The space in which a generic address lies.
    #[inline]
    pub fn of(address: u64) -> Space {
        match address >> 32 {
            LOCAL_WINDOW => Space::Local,
            SHARED_WINDOW => Space::Shared,
            _ => Space::Global,
        }
    }

    /// The bits to keep of an address in this space, and those to add, to make it generic.
    #[inline]
    pub fn window(self) -> (u64, u64) {
        match self {
            Space::Local => (u32::MAX.into(), LOCAL_WINDOW << 32),
            Space::Shared => (u32::MAX.into(), SHARED_WINDOW << 32),
            Space::Generic | Space::Global => (u64::MAX, 0),
        }
    }

    #[inline]
    pub fn to_generic(self, address: u64) -> u64 {
        let (kept, window) = self.window();
        address & kept | window
    }
}

/// The same shared address in the cluster's block with this rank.
pub fn in_block(rank: usize, address: u64) -> u64 {
    address & !(0xff << RANK_SHIFT) | (rank as u64) << RANK_SHIFT
}

pub fn function_address(index: usize) -> u64 {
    (CODE_WINDOW << 32) + 16 * index as u64
}

pub fn function_at(address: u64) -> Option<usize> {
    (address >> 32 == CODE_WINDOW && address.is_multiple_of(16)).then_some(address as u32 as usize / 16)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    /// An ordinary access. Those of any other order are called strong.
    Plain,
    /// Relaxed at system scope, and allowed on local memory too.
    Volatile,
    Relaxed,
    Acquire,
    Release,
    AcquireRelease,
    /// Only a fence has it.
    SequentiallyConsistent,
}

/// The threads with which a strong operation can synchronise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Scope {
    Block,
    Cluster,
    Device,
    System,
}

impl Scope {
    pub const ALL: [Scope; 4] = [Scope::Block, Scope::Cluster, Scope::Device, Scope::System];

    pub fn name(self) -> &'static str {
        ["block", "cluster", "device", "system"][self as usize]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ordering {
    pub order: Order,
    pub scope: Scope,
}

impl Ordering {
    pub const PLAIN: Ordering = Ordering { order: Order::Plain, scope: Scope::Block };

    pub const fn relaxed(scope: Scope) -> Ordering {
        Ordering { order: Order::Relaxed, scope }
    }

    #[inline]
    pub fn is_strong(self) -> bool {
        self.order != Order::Plain
    }

    pub fn acquires(self) -> bool {
        matches!(self.order, Order::Acquire | Order::AcquireRelease | Order::SequentiallyConsistent)
    }

    pub fn releases(self) -> bool {
        matches!(self.order, Order::Release | Order::AcquireRelease | Order::SequentiallyConsistent)
    }
}

impl std::fmt::Display for Ordering {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        let order = match self.order {
            Order::Plain => return out.write_str("plain"),
            Order::Volatile => return out.write_str("volatile"),
            Order::Relaxed => "relaxed",
            Order::Acquire => "acquire",
            Order::Release => "release",
            Order::AcquireRelease => "acq_rel",
            Order::SequentiallyConsistent => "seq_cst",
        };
        write!(out, "{order} {}-scope", self.scope.name())
    }
}

/// An access at a register's value plus `offset`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Access {
    pub space: Space,
    pub offset: i32,
    /// A power of two.
    pub size: u8,
    /// The size, or that of the whole vector for one of its elements.
    pub align: u8,
    pub ordering: Ordering,
    /// The register points to the byte that the program means, and the access is to the aligned unit around it.
    pub rounds_down: bool,
}

impl Access {
    pub fn plain(space: Space, offset: i32, size: u8) -> Access {
        Access { space, offset, size, align: size, ordering: Ordering::PLAIN, rounds_down: false }
    }

    /// The generic address.
    #[inline]
    pub fn address(&self, register: u64) -> u64 {
        self.space.to_generic(register.wrapping_add_signed(self.offset.into()))
    }
}
