//! Picks the instruction set at run time, so that one portable binary is also the tuned one.
//!
//! Hot code is written once, generic over [`Cpu`] and marked `#[inline(always)]`. [`Cpu::run`]
//! compiles a copy of it for each level, and [`dispatch!`] chooses the copy.

use std::sync::OnceLock;

/// Proof that the running processor has a set of instructions.
pub(crate) trait Cpu: Copy + Send + Sync + 'static {
    /// Calls `work` in a function that may use this level's instructions. Only code that is
    /// inlined benefits, so mark the closure and what it calls `#[inline(always)]`.
    ///
    /// It is a real call. That keeps the compiler from lifting costly work out of a loop and doing
    /// it whether or not the loop needs it.
    fn run<R>(self, work: impl FnOnce() -> R) -> R;
}

/// Whatever the compilation target guarantees, which includes NEON on 64-bit ARM.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Cpu for Portable {
    #[inline(never)]
    fn run<R>(self, work: impl FnOnce() -> R) -> R {
        work()
    }
}

/// popcnt, lzcnt, BMI1, BMI2 and AVX2.
#[cfg(target_arch = "x86_64")]
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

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
pub(crate) enum Level {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
}

impl Level {
    /// Every level that runs here, slowest first.
    pub(crate) fn available() -> Vec<Self> {
        let levels = [
            Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Avx2::detect().map(Self::Avx2),
        ];
        levels.into_iter().flatten().collect()
    }

    /// The fastest level, or the one that `MYLLY_CPU` names.
    pub(crate) fn best() -> Self {
        static BEST: OnceLock<Level> = OnceLock::new();
        *BEST.get_or_init(|| {
            let levels = Self::available();
            let fastest = levels[levels.len() - 1];
            let Ok(wanted) = std::env::var("MYLLY_CPU") else {
                return fastest;
            };
            let named = |level: &Self| level.name().eq_ignore_ascii_case(&wanted);
            levels.into_iter().find(named).unwrap_or_else(|| {
                log::warn!("MYLLY_CPU={wanted} is not available here");
                fastest
            })
        })
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
        }
    }
}

/// `dispatch!(level, cpu => expression)` evaluates the expression with `cpu` bound to a [`Cpu`].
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
pub(crate) use dispatch;

/// `tuned!(expression)` evaluates the expression with the best instructions that there are.
macro_rules! tuned {
    ($body:expr) => {
        $crate::util::cpu::dispatch!($crate::util::cpu::Level::best(), cpu => {
            $crate::util::cpu::Cpu::run(cpu, #[inline(always)] || $body)
        })
    };
}
pub(crate) use tuned;
