//! Picks the instruction set at run time, so that one portable binary is also the tuned one.
//!
//! Hot code is written once, generic over [`Cpu`] and marked `#[inline(always)]`. [`Cpu::run`]
//! compiles a copy of it for each level, and [`dispatch!`] chooses the copy.

use std::sync::OnceLock;

/// Proof that the running processor has a set of instructions.
pub trait Cpu: Copy + Send + Sync + 'static {
    /// Calls `work` in a function that may use this level's instructions. Only code that is
    /// inlined benefits, so mark the closure and what it calls `#[inline(always)]`.
    ///
    /// It is a real call. That keeps the compiler from lifting costly work out of a loop and doing
    /// it whether or not the loop needs it.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// Whatever the compilation target guarantees, which includes NEON on 64-bit ARM.
#[derive(Clone, Copy, Debug)]
pub struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// popcnt, lzcnt, BMI1, BMI2 and AVX2.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub struct Avx2(());

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    fn detect() -> Option<Self> {
        let present = is_x86_feature_detected!("popcnt")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("avx2");
        present.then_some(Self(()))
    }
}

#[cfg(target_arch = "x86_64")]
impl Cpu for Avx2 {
    #[inline(always)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        #[inline(never)]
        #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
        fn tuned<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: only `detect` makes an `Avx2`, after finding each of these features.
        unsafe { tuned(work) }
    }
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

static BEST: OnceLock<Level> = OnceLock::new();

impl Level {
    /// Every level that runs here, slowest first.
    pub fn available() -> Vec<Self> {
        let levels = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
        ];
        levels.into_iter().flatten().collect()
    }

    /// The fastest level, unless another was chosen.
    pub fn best() -> Self {
        *BEST.get_or_init(|| Self::available().pop().unwrap_or(Self::Portable))
    }

    /// Makes the level of this name the best one, unless that has been asked for already. Returns
    /// whether it runs here.
    pub fn choose(name: &str) -> bool {
        let mut levels = Self::available().into_iter();
        let level = levels.find(|level| level.name().eq_ignore_ascii_case(name));
        level.map(|level| BEST.set(level)).is_some()
    }

    /// This level's [`Cpu`], if the architecture has no faster one.
    pub fn fastest(self) -> Option<impl Cpu> {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(cpu) => Some(cpu),
            #[cfg(target_arch = "x86_64")]
            Self::Portable => None,
            #[cfg(not(target_arch = "x86_64"))]
            Self::Portable => Some(Portable),
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
        }
    }
}

/// Asks for the cache line of `_item`, which will be needed soon.
#[inline(always)]
pub fn prefetch<T>(_item: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch changes nothing, and every x86-64 processor has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(_item).cast());
    }
}

/// `dispatch!(level, cpu => expression)` evaluates the expression with `cpu` bound to a [`Cpu`].
#[macro_export]
macro_rules! dispatch {
    ($level:expr, $cpu:ident => $body:expr) => {
        match $level {
            $crate::util::cpu::Level::Portable => {
                let $cpu = $crate::util::cpu::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::util::cpu::Level::Avx2($cpu) => $body,
        }
    };
}
pub use dispatch;

/// `tuned!(expression)` evaluates the expression with the best instructions that there are.
#[macro_export]
macro_rules! tuned {
    ($body:expr) => {
        $crate::util::cpu::dispatch!($crate::util::cpu::Level::best(), cpu => {
            $crate::util::cpu::Cpu::run(cpu, #[inline(always)] || $body)
        })
    };
}
pub use tuned;
