//! The scheduler scripts, against stand-ins that run each job at once.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use crate::common::{Scratch, project};

/// Notes its arguments, runs the job as tasks 1 and 2 if it is the array, and answers with an id.
/// Task 3 never starts.
const SUBMIT: &str = r#"#!/bin/bash
echo "$*" >>submitted
job=./${!#}
case $* in
  *fnn-search*) for task in 1 2; do env VARIABLE=$task "$job"; done ;;
  *) "$job" ;;
esac >>jobs.log 2>&1
echo 'ANSWER'
"#;

#[test]
fn each_script_searches_with_many_seeds_and_then_breeds() {
    for (script, command, variable, answer, dependency) in [
        ("slurm", "sbatch", "SLURM_ARRAY_TASK_ID", "41;lab", "--dependency=afterany:41 "),
        ("pbs", "qsub", "PBS_ARRAY_INDEX", "41[].head", "-W depend=afterany:41[].head "),
        ("lsf", "bsub", "LSB_JOBINDEX", "Job <41> is submitted to queue <q>.", "-w ended(41) "),
    ] {
        let scratch = Scratch::new();
        let stand_in = format!("bin/{command}");
        scratch.write(&stand_in, SUBMIT.replace("VARIABLE", variable).replace("ANSWER", answer));
        std::fs::set_permissions(scratch.path(&stand_in), PermissionsExt::from_mode(0o755))
            .unwrap();
        let path = format!("{}:{}", scratch.path("bin").display(), std::env::var("PATH").unwrap());
        let folder = "it's $(a) run";
        let run = Command::new(project(&format!("configs/schedulers/{script}.sh")))
            .args([folder, "3", "60"])
            .args("--nodes 12 --nics 3 --ports 6 --no-tune --emit wiring".split(' '))
            .envs([("PATH", path.as_str()), ("FNN", env!("CARGO_BIN_EXE_fnn")), ("SEED", "10")])
            .current_dir(scratch.path(""))
            .output()
            .unwrap();
        assert!(run.status.success(), "{run:?}");
        assert!(scratch.read(&format!("{folder}/submitted")).contains(dependency));
        for (job, seed) in [("task-1", 11), ("task-2", 12), ("best", 10)] {
            let design = scratch.read(&format!("{folder}/{job}/design.json"));
            assert_eq!(fnn::plan::Design::from_json(&design).unwrap().request.seed, Some(seed));
        }
        scratch.expect(0, &format!("verify \"{folder}/best\" --nodes 12"));
    }
}
