//! Tells the reports what a run is about to do.

use std::collections::HashSet;
use std::io;

use cudatest_report::Reporter;
use cudatest_report::event::{ConfigError, ConfigInfo, Device, Event, Plan};

use super::{Section, Session, TestJob};

impl Session<'_> {
    pub(super) fn announce(
        &self,
        jobs: &[TestJob],
        names: &[Vec<&str>],
        problems: &[Option<ConfigError>],
        reporter: &mut Reporter,
    ) -> io::Result<()> {
        let (mut described, mut complained) = (HashSet::new(), HashSet::new());
        for (index, section) in self.supply.sections().iter().enumerate() {
            if described.insert(&section.config) {
                reporter.event(Event::Config(self.describe(section)))?;
            }
            let own = &jobs
                [jobs.partition_point(|job| job.section < index)..jobs.partition_point(|job| job.section <= index)];
            reporter.event(Event::Plan(self.first_plan(section, own, &names[index])))?;
            if let Some(problem) = problems[index].as_ref().filter(|_| complained.insert(&section.config)) {
                reporter.event(Event::ConfigError(problem.clone()))?;
            }
        }
        Ok(())
    }

    fn describe(&self, section: &Section) -> ConfigInfo {
        let device = self.device_for(section).unwrap_or(Device::None);
        let gpu = self.devices.gpus.iter().find(|gpu| device == Device::Gpu && section.runtime.runs_on(gpu));
        ConfigInfo {
            config: section.config.clone(),
            axes: section.axes.clone(),
            device,
            gpu: gpu.map(|gpu| gpu.name.clone()),
            run_options: self.settings.row_run_options.clone(),
        }
    }

    /// A test that may have cases gets a plan of its own once they are known.
    fn first_plan(&self, section: &Section, jobs: &[TestJob], names: &[&str]) -> Plan {
        let whole = jobs.iter().filter(|job| !self.is_open(**job));
        let left_out = (0..names.len()).filter(|test| jobs.binary_search_by_key(test, |job| job.test).is_err());
        Plan {
            config: section.config.clone(),
            suite: section.suite.clone(),
            root: section.locator.root(),
            tests: whole.map(|job| names[job.test].into()).collect(),
            searched: section.locator.searched(&self.settings.paths),
            unselected: left_out.map(|test| names[test].into()).collect(),
            sought: if jobs.is_empty() { Vec::new() } else { self.sought_in_all_shards() },
        }
    }

    /// One shard of the files cannot tell whether the filters match a case at all, so the merged report has to.
    fn sought_in_all_shards(&self) -> Vec<String> {
        let is_one_of_all =
            self.supply.build_selection().is_some_and(|built| built.is_a_shard && !built.took_only_changes);
        self.filters().filter(|_| is_one_of_all).flat_map(|filter| filter.describe()).collect()
    }
}
