//! Runs the commands of the manual, and checks its links.

use std::fs;
use std::path::PathBuf;

use crate::common::{Scratch, project};

fn pages() -> Vec<PathBuf> {
    let docs = fs::read_dir(project("docs")).unwrap().map(|entry| entry.unwrap().path());
    docs.filter(|path| path.extension().is_some_and(|ending| ending == "md"))
        .chain([project("README.md")])
        .collect()
}

fn blocks<'a>(text: &'a str, language: &'a str) -> impl Iterator<Item = &'a str> {
    text.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(move |block| block.strip_prefix(language)?.strip_prefix('\n'))
}

/// Each `sh` block holds `fnn` commands. A `toml` block that opens with `# NAME.toml` is that file.
#[test]
fn every_command_in_the_manual_runs() {
    let mut commands = 0;
    for page in pages() {
        let (scratch, text) = (Scratch::new(), fs::read_to_string(&page).unwrap());
        for folder in ["configs", "designs"] {
            let files = fs::read_dir(project(folder)).unwrap().map(|entry| entry.unwrap());
            for file in files.filter(|file| file.path().is_file()) {
                scratch.write(
                    &format!("{folder}/{}", file.file_name().display()),
                    fs::read(file.path()).unwrap(),
                );
            }
        }
        for block in blocks(&text, "toml") {
            let name = block.lines().next().and_then(|line| line.strip_prefix("# "));
            name.filter(|name| name.ends_with(".toml")).inspect(|name| scratch.write(name, block));
        }
        for line in blocks(&text, "sh").flat_map(str::lines) {
            let arguments =
                line.strip_prefix("fnn ").unwrap_or_else(|| panic!("{}: {line}", page.display()));
            scratch.expect(i32::from(line.ends_with("# exits 1")), arguments);
            commands += 1;
        }
    }
    assert!(commands > 30, "{commands}");
}

#[test]
fn every_link_to_a_page_leads_somewhere() {
    for page in pages() {
        let text = fs::read_to_string(&page).unwrap();
        for target in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            // The published crate leaves the pictures out.
            let is_local = !target.starts_with("http")
                && (!target.contains("images/") || project("docs/images").exists());
            assert!(
                !is_local || page.parent().unwrap().join(target).exists(),
                "{}: {target}",
                page.display()
            );
        }
    }
}

#[test]
fn every_help_has_an_example() {
    let scratch = Scratch::new();
    for command in ["", "design", "verify", "export", "labels", "explore", "completions"] {
        scratch
            .expect(0, &format!("{command} --help"))
            .says("Example")
            .says(&format!("  fnn {command}"));
    }
    scratch.expect(0, "completions bash").says("--no-tune");
}
