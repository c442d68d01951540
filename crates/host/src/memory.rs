//! How much more memory this process can use before the system kills it.

use std::path::{Path, PathBuf};

/// The names that one version of Linux's control groups uses.
struct Version {
    file_system: &'static str,
    /// As `/proc/self/cgroup` lists it. Version 2 lists none.
    controller: &'static str,
    limit_file: &'static str,
    /// What the group's processes hold. Its file cache gives way, and so is not counted.
    used_key: &'static str,
}

const VERSIONS: [Version; 2] = [
    Version {
        file_system: "cgroup",
        controller: "memory",
        limit_file: "memory.limit_in_bytes",
        used_key: "total_rss",
    },
    Version {
        file_system: "cgroup2",
        controller: "",
        limit_file: "memory.max",
        used_key: "anon",
    },
];

/// Gives the system the memory of freed allocations, which glibc would keep for later ones.
pub fn release_freed() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    // SAFETY: it takes no pointer, and locks each of the allocator's arenas itself.
    unsafe {
        libc::malloc_trim(0);
    }
}

/// The least of what the machine has free, and of what is left under each limit that a container,
/// systemd or Slurm has set on this process. `None` if the system does not say.
pub fn free_bytes() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    let machine = Some(system.available_memory()).filter(|&bytes| bytes > 0);
    let groups = free_in_groups(&|path| std::fs::read_to_string(path).ok());
    machine.into_iter().chain(groups).min()
}

/// sysinfo reads only the root group, which is the process's own in a container alone.
fn free_in_groups(read: &dyn Fn(&Path) -> Option<String>) -> Option<u64> {
    let memberships = read("/proc/self/cgroup".as_ref())?;
    let mounts = read("/proc/self/mountinfo".as_ref())?;
    let free = |version: &Version| {
        let (top, own) = version.locate(&memberships, &mounts)?;
        // A limit also holds for all the groups below its own.
        let groups = own.ancestors().map(|group| top.join(group));
        groups
            .filter_map(|group| version.free_in(&group, read))
            .min()
    };
    VERSIONS.iter().filter_map(free).min()
}

impl Version {
    /// The folder of the highest group in sight, and the way from there to the process's own.
    fn locate(&self, memberships: &str, mounts: &str) -> Option<(PathBuf, PathBuf)> {
        let lists_controller = |list: &str| list.split(',').any(|name| name == self.controller);
        // As in `4:memory:/slurm/job_7`.
        let group = memberships.lines().find_map(|line| {
            let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
            lists_controller(controllers).then_some(Path::new(group))
        })?;
        // As in `40 36 0:36 /slurm /sys/fs/cgroup/memory rw - cgroup cgroup rw,memory`.
        mounts.lines().find_map(|line| {
            let (place, kind) = line.split_once(" - ")?;
            let is_ours = kind.split(' ').next() == Some(self.file_system)
                && (self.controller.is_empty() || lists_controller(kind.rsplit(' ').next()?));
            let unescape = |path: &str| path.replace(r"\040", " ").replace(r"\134", r"\");
            let mut paths = place.split(' ').skip(3).map(unescape).filter(|_| is_ours);
            let own = group.strip_prefix(paths.next()?).ok()?;
            Some((paths.next()?.into(), own.to_owned()))
        })
    }

    fn free_in(&self, group: &Path, read: &dyn Fn(&Path) -> Option<String>) -> Option<u64> {
        // No limit is written `max`.
        let limit: u64 = read(&group.join(self.limit_file))?.trim().parse().ok()?;
        let counts = read(&group.join("memory.stat")).unwrap_or_default();
        let used = counts.lines().find_map(|line| {
            line.strip_prefix(self.used_key)?
                .strip_prefix(' ')?
                .parse()
                .ok()
        });
        Some(limit.saturating_sub(used.unwrap_or(0)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const UNIFIED: &str = "30 23 0:26 / /cg rw shared:4 - cgroup2 cgroup2 rw,nsdelegate";

    fn free(memberships: &str, mounts: &str, files: &[(&str, &str)]) -> Option<u64> {
        let process = [
            ("/proc/self/cgroup", memberships),
            ("/proc/self/mountinfo", mounts),
        ];
        free_in_groups(&|path| {
            let mut files = process.iter().chain(files);
            files
                .find(|file| Path::new(file.0) == path)
                .map(|file| file.1.to_owned())
        })
    }

    #[test]
    fn the_tightest_limit_above_a_systemd_unit_counts() {
        let files = [
            ("/cg/a.slice/memory.max", "1000\n"),
            (
                "/cg/a.slice/memory.stat",
                "anon_thp 1\nanon 700\nfile 250\n",
            ),
            ("/cg/a.slice/b.scope/memory.max", "500\n"),
            ("/cg/a.slice/c.scope/memory.max", "200\n"),
            ("/cg/a.slice/d.scope/memory.max", "max\n"),
        ];
        for (unit, left) in [("b", 300), ("c", 200), ("d", 300)] {
            let own = format!("0::/a.slice/{unit}.scope\n");
            assert_eq!(free(&own, UNIFIED, &files), Some(left));
        }
    }

    #[test]
    fn a_slurm_job_is_found_in_version_1_wherever_that_is_mounted() {
        let own = "5:cpu,cpuacct:/\n4:memory:/slurm/job_7/step_0\n0::/\n";
        for (root, job) in [("/", "/m 1/slurm/job_7"), ("/slurm/job_7", "/m 1")] {
            let mounts = format!(
                "{UNIFIED}\n1 1 0:1 / /cpu rw - cgroup cgroup rw,cpu,cpuacct\n\
                 2 1 0:2 {root} /m\\0401 rw - cgroup cgroup rw,memory"
            );
            let (limit, counts) = (
                format!("{job}/memory.limit_in_bytes"),
                format!("{job}/memory.stat"),
            );
            let files = [(&*limit, "900\n"), (&*counts, "rss 0\ntotal_rss 100\n")];
            assert_eq!(free(own, &mounts, &files), Some(800));
        }
    }

    #[test]
    fn unknown_memory_is_not_a_full_one() {
        assert_eq!(free_in_groups(&|_| None), None);
        assert_eq!(free("0::/", UNIFIED, &[("/cg/memory.max", "max")]), None);
        let full = [("/cg/memory.max", "5"), ("/cg/memory.stat", "anon 6")];
        assert_eq!(free("0::/", UNIFIED, &full), Some(0));
    }
}
