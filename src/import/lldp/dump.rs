//! What `lldpctl` prints, in its json, json0 and keyvalue forms.

use serde_json::Value;

use crate::import::place::on_line;
use crate::import::sheet::{ROWS_ABOVE_HEADER, json_in};
use crate::{Error, Result};

const HINT: &str = "make each dump with `lldpctl -f json`, `-f json0` or `-f keyvalue`";

/// What one NIC heard from one neighbour. What was not sent is empty.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Heard {
    pub nic: String,
    pub name: String,
    pub chassis: String,
    /// `ifname`, `mac`, `local` and so on.
    pub port_kind: String,
    pub port_id: String,
    pub port_descr: String,
    pub is_bridge: bool,
}

impl Heard {
    /// The neighbour's port by name. Without an `ifname` that is in the description, unless an
    /// administrator wrote something else there, such as the name of the `listener`.
    pub fn port(&self, listener: &str) -> &str {
        let descr = self.port_descr.as_str();
        let number =
            descr.strip_prefix("Port ").or_else(|| descr.strip_prefix("port ")).unwrap_or(descr);
        let is_name = number.ends_with(|letter: char| letter.is_ascii_digit())
            && !number.contains(char::is_whitespace)
            && !descr
                .split(|letter: char| "-_:.".contains(letter))
                .any(|part| part == listener || part == "to");
        match self.port_kind.as_str() {
            "ifname" => &self.port_id,
            _ if is_name => number,
            "local" | "ifalias" => &self.port_id,
            _ => "",
        }
    }
}

/// Whether `text` starts as a dump does.
pub(super) fn is_dump(text: &str) -> bool {
    let is_json = json_in(text).is_some_and(|json| json.split('"').nth(1) == Some("lldp"));
    let mut lines = text.lines().take(ROWS_ABOVE_HEADER);
    is_json
        || lines.any(|line| {
            (line.trim_start().starts_with("lldp.") && line.contains('='))
                || line == "LLDP neighbors:"
        })
}

pub(super) fn parse(text: &str) -> Result<Vec<Heard>> {
    if let Some(json) = json_in(text).or_else(|| (text.trim() == "{").then_some(text)) {
        let above = text[..text.len() - json.len()].lines().count();
        let json = json.trim_end().trim_end_matches('`');
        let value: Value = serde_json::from_str(json)
            .map_err(|cause| on_line(above + cause.line(), cause).hint(HINT))?;
        return Ok(all(&first(&value["lldp"])["interface"]).iter().flat_map(interfaces).collect());
    } else if text.lines().any(|line| line == "LLDP neighbors:") {
        return Err(
            Error::new("this is lldpctl's plain form, which is meant for people").hint(HINT)
        );
    }
    Ok(key_values(text))
}

/// `json` drops the array around a single element, and `json0` keeps it.
fn all(value: &Value) -> &[Value] {
    value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn first(value: &Value) -> &Value {
    all(value).first().unwrap_or(&Value::Null)
}

fn text(value: &Value) -> String {
    let value = first(value);
    value.as_str().or_else(|| value["value"].as_str()).unwrap_or_default().trim().to_owned()
}

fn interfaces(element: &Value) -> Vec<Heard> {
    if let Some(nic) = element["name"].as_str() {
        return vec![heard(nic, element)];
    }
    let by_nic = element.as_object().into_iter().flatten();
    by_nic.flat_map(|(nic, bodies)| all(bodies).iter().map(|body| heard(nic, body))).collect()
}

fn heard(nic: &str, body: &Value) -> Heard {
    let (chassis, port) = (first(&body["chassis"]), first(&body["port"]));
    // In `json` a chassis with a name sits one level down, under that name.
    let nested = chassis
        .as_object()
        .filter(|_| text(&chassis["id"]).is_empty())
        .and_then(|named| named.iter().next());
    let (name, chassis) = match nested.filter(|(_, inner)| inner.is_object()) {
        Some((name, inner)) => (name.trim().to_owned(), inner),
        None => (text(&chassis["name"]), chassis),
    };
    let is_on =
        |capability: &Value| capability["type"] == "Bridge" && capability["enabled"] == true;
    Heard {
        nic: nic.to_owned(),
        name,
        chassis: text(&chassis["id"]),
        port_kind: text(&first(&port["id"])["type"]),
        port_id: text(&port["id"]),
        port_descr: text(&port["descr"]),
        is_bridge: all(&chassis["capability"]).iter().any(is_on),
    }
}

fn key_values(text: &str) -> Vec<Heard> {
    const ID_KINDS: [&str; 6] = ["mac", "ifname", "local", "ifalias", "ip", "unhandled"];
    let mut all: Vec<Heard> = Vec::new();
    for (key, value) in
        text.lines().filter_map(|line| line.trim().strip_prefix("lldp.")?.split_once('='))
    {
        // The name of a NIC may hold dots, so the key is cut at the part that follows it.
        let parts = [".chassis.", ".port."]
            .into_iter()
            .find_map(|part| Some((part, key.split_once(part)?)));
        let Some((part, (nic, field))) =
            parts.or_else(|| Some(("", (key.strip_suffix(".via")?, ""))))
        else {
            continue;
        };
        if part.is_empty() || all.last().is_none_or(|last| last.nic != nic) {
            all.push(Heard { nic: nic.to_owned(), ..Heard::default() });
        }
        let (Some(heard), value) = (all.last_mut(), value.trim().to_owned()) else { continue };
        match (part, field) {
            (".chassis.", "name") => heard.name = value,
            (".chassis.", "Bridge.enabled") => heard.is_bridge = value == "on",
            (".chassis.", kind) if ID_KINDS.contains(&kind) => heard.chassis = value,
            (".port.", "descr") => heard.port_descr = value,
            (".port.", kind) if ID_KINDS.contains(&kind) => {
                (heard.port_kind, heard.port_id) = (kind.into(), value)
            }
            _ => {}
        }
    }
    all
}
