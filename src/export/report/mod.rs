//! report.html: the scores, diagrams, shopping list and checklist in one file that works offline.

use std::io::{self, Write};

use itertools::Itertools;

use super::diagrams::{View, classes};
use super::kit::{Kit, RULE, place};
use super::tables::tape_bands;
use crate::draw::svg::{escape, hex};
use crate::plan::{Colour, Look};
use crate::score::Scores;
use crate::words::{count, number};

/// A browser on a phone slows past this many rows.
const CHECKLIST_CABLES: usize = 20_000;
const SHOWN_PAIRS: usize = 10;

pub fn write(kit: &Kit, scores: &Scores, out: &mut dyn Write) -> io::Result<()> {
    let has_checklist = kit.plan.cables.len() <= CHECKLIST_CABLES;
    writeln!(
        out,
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}: wiring kit</title>\n<link rel=\"icon\" href=\"data:,\">\n\
         <style>\n{style}</style>\n</head>\n<body>\n<header>\n<h1>{title}</h1>\n\
         <p>A Flat Neighborhood Network of {size}</p>\n<nav><a href=\"#scores\">Scores</a> \
         <a href=\"#shopping\">Shopping list</a> <a href=\"#diagrams\">Diagrams</a> \
         <a href=\"#checklist\">Checklist</a></nav>\n</header>",
        title = escape(&kit.title()),
        style = include_str!("style.css"),
        size = kit.size(),
    )?;
    if has_checklist {
        toolbar(kit, out)?;
    }
    writeln!(out, "<main>")?;
    figures(kit, scores, out)?;
    shopping(kit, out)?;
    diagrams(kit, out)?;
    writeln!(out, "<section id=\"checklist\">\n<h2>Cabling checklist</h2>")?;
    writeln!(out, "<p class=\"warning\">{RULE}</p>")?;
    if has_checklist {
        checklist(kit, out)?;
        writeln!(out, "</section>\n</main>\n<script>\n{}</script>", include_str!("script.js"))?;
    } else {
        writeln!(out, "<p>There are too many cables for one page. Use checklist.txt.</p>")?;
        writeln!(out, "</section>\n</main>")?;
    }
    writeln!(out, "</body>\n</html>")
}

fn toolbar(kit: &Kit, out: &mut dyn Write) -> io::Result<()> {
    let option =
        |class: String, text: &str| format!("<option value=\"{class}\">{}</option>", escape(text));
    let mut nodes =
        (0..kit.plan.nodes.len()).map(|at| option(format!("n{at}"), &kit.node_title(at)));
    let mut switches = (0..kit.plan.switches.len()).map(|at| {
        option(format!("s{at}"), &format!("{} · {}", kit.switch_title(at), kit.colour(at)))
    });
    writeln!(
        out,
        "<div id=\"toolbar\">\n\
         <select id=\"node\" aria-label=\"Node\"><option value=\"\">All nodes</option>{}</select>\n\
         <select id=\"switch\" aria-label=\"Switch\"><option value=\"\">All switches</option>{}</select>\n\
         <progress max=\"{}\" value=\"0\"></progress><output id=\"done\"></output>\n</div>",
        nodes.join(""),
        switches.join(""),
        kit.plan.cables.len().max(1),
    )
}

fn figures(kit: &Kit, scores: &Scores, out: &mut dyn Write) -> io::Result<()> {
    let plan = kit.plan;
    writeln!(out, "<section id=\"scores\">\n<h2>Scores</h2>")?;
    let mut warnings = kit.warnings();
    if !scores.is_covered() {
        let name = |node: u32| kit.node_title(node as usize);
        let pairs = scores.uncovered.iter().take(SHOWN_PAIRS);
        let pairs = pairs.map(|&(a, b)| format!("{} and {}", name(a), name(b))).join("; ");
        let short = count(scores.required_pairs - scores.covered_pairs, "required pair");
        warnings
            .insert(0, format!("this wiring leaves {short} with too few links, such as {pairs}"));
    }
    for warning in warnings {
        writeln!(out, "<p class=\"warning\">Warning: {}.</p>", escape(&warning))?;
    }
    let request = &kit.design.request;
    let required =
        if request.require.is_empty() { "all".into() } else { request.require.iter().join(" ") };
    let asked = [("required", required), ("preferred", request.prefer.iter().join(" "))];
    let rows = scores.summary(plan.gbps, &|switch| plan.switches[switch].name.clone());
    writeln!(out, "<table class=\"figures\">")?;
    for (title, figure) in asked.into_iter().chain(rows).chain(kit.summary()) {
        if !figure.is_empty() {
            writeln!(out, "<tr><th>{title}</th><td>{}</td></tr>", escape(&figure))?;
        }
    }
    writeln!(out, "</table>\n</section>")
}

fn swatch(look: Look) -> String {
    let (jacket, stripe) = (hex(look.jacket), hex(look.stripe.unwrap_or(look.jacket)));
    format!("<i class=\"swatch\" style=\"--jacket:{jacket};--stripe:{stripe}\"></i>")
}

/// Jackets down the side, and lengths along the top.
fn shopping(kit: &Kit, out: &mut dyn Write) -> io::Result<()> {
    let cabling = &kit.settings.cabling;
    let purchases = kit.lengths.purchases(kit.plan, cabling);
    let lengths =
        purchases.iter().map(|line| line.length).sorted_by(f64::total_cmp).dedup().collect_vec();
    let spares: usize = purchases.iter().map(|line| line.spares).sum();
    writeln!(
        out,
        "<section id=\"shopping\">\n<h2>Shopping list</h2>\n<p>Buy {}, all {}. That includes {}, \
         each of its colour's longest length.</p>\n<div class=\"scroll\"><table class=\"counts\">",
        count(kit.plan.cables.len() + spares, "cable"),
        cabling.medium(kit.plan.gbps).name(),
        count(spares, "spare"),
    )?;
    let unit = cabling.units.symbol();
    let heads = lengths.iter().map(|length| format!("<th>{length} {unit}</th>")).join("");
    writeln!(out, "<tr><th>jacket</th>{heads}<th>all</th></tr>")?;
    for lines in purchases.chunk_by(|a, b| a.jacket == b.jacket) {
        let buy = |length: Option<f64>| -> usize {
            let lines = lines.iter().filter(|line| length.is_none_or(|one| one == line.length));
            lines.map(|line| line.needed + line.spares).sum()
        };
        let cell = |cables: usize| {
            format!("<td>{}</td>", if cables > 0 { number(cables) } else { String::new() })
        };
        let cells =
            lengths.iter().map(|&length| Some(length)).chain([None]).map(buy).map(cell).join("");
        let jacket = &lines[0].jacket;
        let swatch = swatch(Look::of(&Colour(jacket.clone()), cabling));
        writeln!(out, "<tr><th>{swatch}{}</th>{cells}</tr>", escape(jacket))?;
    }
    writeln!(out, "</table></div>")?;
    let tape = tape_bands(kit)
        .into_iter()
        .map(|(colour, bands)| format!("{} {colour}", number(bands)))
        .join(", ");
    if !tape.is_empty() {
        writeln!(out, "<p>Bands of tape for the stripes, one at each end: {}.</p>", escape(&tape))?;
    }
    writeln!(out, "</section>")
}

fn diagrams(kit: &Kit, out: &mut dyn Write) -> io::Result<()> {
    writeln!(out, "<section id=\"diagrams\">\n<h2>Diagrams</h2>")?;
    for view in View::ALL {
        let open = if view == View::Wiring && kit.plan.nodes.len() <= 256 { " open" } else { "" };
        writeln!(out, "<details{open}><summary>{}</summary><div class=\"scroll\">", view.title())?;
        view.write(kit, out)?;
        writeln!(out, "</div></details>")?;
    }
    writeln!(out, "</section>")
}

fn checklist(kit: &Kit, out: &mut dyn Write) -> io::Result<()> {
    writeln!(
        out,
        "<p>Finish one switch before you start the next. R1-12 means rack R1, unit 12. A colour \
         such as blue/white is a blue jacket with white tape at each end.</p>\n\
         <p class=\"screen\"><span id=\"kept\">This browser keeps the ticks.</span> \
         <button id=\"clear\">Clear all ticks</button></p>\n<div class=\"switches\">"
    )?;
    for switch in kit.wiring_order() {
        let (title, colour) = (escape(&kit.switch_title(switch)), escape(kit.colour(switch)));
        let at = place(&kit.plan.switches[switch].position);
        let notes = [format!("At {at}")].into_iter().chain(kit.reserved_ports(switch)).join(". ");
        writeln!(
            out,
            "<div class=\"switch\"><h3>{}{title} · {colour}<small></small></h3><p>{}</p>",
            swatch(kit.looks[switch]),
            escape(&notes),
        )?;
        for (index, cable) in kit.cables_of(switch) {
            let ((node, nic), (owner, port)) =
                (kit.plan.node_end(cable), kit.plan.switch_end(cable));
            let ends = [&cable.id, &node.name, &nic.name, &owner.name, &port.name];
            let [id, node_name, nic, owner, port] = ends.map(|name| escape(name));
            writeln!(
                out,
                "<label class=\"{}\" data-cable=\"{id}\" data-node=\"{node_name}\" data-nic=\"{nic}\" \
                 data-switch=\"{owner}\" data-port=\"{port}\"><input type=\"checkbox\" autocomplete=\"off\">\
                 <span>port {port}</span><b>{}</b><small>{id} · {} · {}</small></label>",
                classes(Some(cable.node), Some(switch)),
                escape(&kit.node_end(cable)),
                escape(&place(&node.position)),
                kit.length(index),
            )?;
        }
        writeln!(out, "</div>")?;
    }
    writeln!(out, "</div>")
}
