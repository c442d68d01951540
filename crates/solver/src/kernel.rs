//! Compiles each hot loop for several sets of instructions, and picks one at run time.

use std::sync::LazyLock;

use mylly_rules::util::cpu;

/// Only [`Width::best`] makes one that is not `Portable`, so it is proof that the instructions are there.
#[derive(Clone, Copy)]
pub(super) enum Width {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Width {
    #[inline]
    pub(super) fn best() -> Self {
        static BEST: LazyLock<Width> = LazyLock::new(|| match cpu::Level::best() {
            cpu::Level::Portable => Width::Portable,
            #[cfg(target_arch = "x86_64")]
            cpu::Level::Avx2(_) => {
                // These came with Ice Lake, the first that does not slow down on wide vectors.
                let is_wide = is_x86_feature_detected!("avx512f")
                    && is_x86_feature_detected!("avx512bw")
                    && is_x86_feature_detected!("avx512vl")
                    && is_x86_feature_detected!("avx512vbmi")
                    && is_x86_feature_detected!("avx512vpopcntdq");
                if is_wide { Width::Avx512 } else { Width::Avx2 }
            }
        });
        *BEST
    }
}

/// Makes a closure `FnOnce` alone. Any other would be called through a shim that is not inlined.
pub(super) fn once<R, F: FnOnce() -> R>(work: F) -> F {
    work
}

/// Evaluates an expression with the best instructions that there are. What it calls gains only if
/// that is inlined. The copies are named after the function that uses the macro, so a profile
/// shows `Link::join::avx2`.
macro_rules! kernel {
    ($body:expr) => {{
        #[inline(never)]
        fn portable<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[cfg(target_arch = "x86_64")]
        #[inline(never)]
        #[target_feature(enable = "popcnt,lzcnt,bmi1,bmi2,avx2")]
        fn avx2<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[cfg(target_arch = "x86_64")]
        #[inline(never)]
        #[target_feature(
            enable = "popcnt,lzcnt,bmi1,bmi2,avx512f,avx512bw,avx512vl,avx512vbmi,avx512vpopcntdq"
        )]
        fn avx512<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        let work = $crate::kernel::once(
            #[inline(always)]
            || $body,
        );
        match $crate::kernel::Width::best() {
            $crate::kernel::Width::Portable => portable(work),
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `Width::best` has found each of these features.
            $crate::kernel::Width::Avx2 => unsafe { avx2(work) },
            #[cfg(target_arch = "x86_64")]
            // SAFETY: `Width::best` has found each of these features.
            $crate::kernel::Width::Avx512 => unsafe { avx512(work) },
        }
    }};
}
pub(super) use kernel;
