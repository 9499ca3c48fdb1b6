//! What a user asks for: patterns, host lists, a config, or a stored design.
#![no_main]

use fnn::model::{Needs, Pattern, names};
use fnn::plan::Design;
use fnn::{Brief, Config};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = std::str::from_utf8(bytes) else { return };
    let _ = names::take(text, 3);
    if let Ok(pattern) = text.parse::<Pattern>() {
        let groups = [("storage".to_owned(), vec![1, 2]), ("none".to_owned(), Vec::new())].into();
        for nodes in [3, 24] {
            let _ = Needs::new(std::slice::from_ref(&pattern), &[], nodes, &groups);
        }
    }
    if let Ok(config) = Config::parse(text, "config.toml".as_ref()) {
        // The fuzzer must not open files of its own choosing.
        let mut patterns = config.require.items.iter().chain(&config.prefer.items);
        if config.inventory.is_none() && !patterns.any(|text| text.to_lowercase().contains("file"))
        {
            let _ = Brief::new(&config);
        }
    }
    if let Ok(design) = Design::from_json(text) {
        let _ = design.needs();
        let mut stored = Vec::new();
        design.write_json(&mut stored).unwrap();
        assert!(Design::from_json(std::str::from_utf8(&stored).unwrap()).is_ok());
    }
});
