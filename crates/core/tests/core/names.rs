use tilerace_core::{Name, NameError};

#[test]
fn any_script_and_emoji_are_welcome() {
    let families = "👨‍👩‍👧‍👦".repeat(24);
    for name in [
        "A",
        "Zoë O'Neil",
        "小明",
        "محمد",
        "می\u{200C}خواهم",
        "שרה",
        "हिन्दी",
        "น้ำ",
        "မြန်မာ",
        "한글",
        "Nguyễn",
        "❤️",
        "1️⃣",
        "🇧🇷",
        "🏴󠁧󠁢󠁳󠁣󠁴󠁿",
        "🏳️‍🌈",
        "🧑🏿‍❤️‍💋‍🧑🏻",
        "<b>&\"'",
        &families,
    ] {
        assert_eq!(name.parse::<Name>().map(|name| name.to_string()).as_deref(), Ok(name));
    }
}

#[test]
fn spaces_and_composition_are_tidied() {
    assert_eq!("  Zoe\u{308} \u{A0}\u{3000}B ".parse::<Name>().unwrap().as_str(), "Zoë B");
}

#[test]
fn blank_hidden_and_overlong_names_are_refused() {
    assert_eq!(" \u{3000}".parse::<Name>(), Err(NameError::Blank));
    assert_eq!("x".repeat(25).parse::<Name>(), Err(NameError::TooLong(25)));
    assert_eq!(format!("x{}", "\u{35C}".repeat(9)).parse::<Name>(), Err(NameError::Piled));
    for hidden in "\0\n\t\u{1B}\u{7F}\u{AD}\u{200B}\u{200D}\u{200E}\u{202E}\u{2066}\u{2028}\u{2060}\u{2800}\u{3164}\u{FE0F}\u{FEFF}\u{E0041}\u{E000}".chars() {
        assert_eq!(format!("Ad{hidden}a").parse::<Name>(), Err(NameError::Hidden(hidden)));
        assert!(hidden.to_string().parse::<Name>().is_err(), "{hidden:?} alone");
    }
    assert_eq!("\u{301}".parse::<Name>(), Err(NameError::Hidden('\u{301}')));
}

#[test]
fn names_that_could_pass_for_each_other_share_a_key() {
    let key = |name: &str| name.parse::<Name>().unwrap().key();
    for (name, alike) in [
        ("Ada", "ADA"),
        ("Ada", "Ａｄａ"),
        ("Ada", "\u{410}d\u{430}"),
        ("Ada", "𝐀𝐝𝐚"),
        ("Alice", "AIice"),
        ("Alice", "ALICE"),
        ("Bob", "\u{412}ob"),
        ("HMTK", "\u{41D}\u{41C}\u{422}\u{41A}"),
        ("Ada L", "AdaL"),
        ("Straße", "STRASSE"),
        ("Zoë", "ZOE\u{308}"),
        ("ΟΔΟΣ", "οδος"),
        ("❤", "❤\u{FE0F}"),
    ] {
        assert_eq!(key(name), key(alike), "{name} {alike}");
        assert!(are_alike(name, alike), "{name} {alike}");
    }
    assert_ne!(key("Zoë"), key("Zoe"));
    assert_ne!(key("Ada"), key("Adam"));
    let stock = ["swift otter", "Deleted Player", "Swift Ada"]
        .map(|name| name.parse::<Name>().unwrap().is_stock());
    assert_eq!(stock, [true, true, false]);
}

fn are_alike(first: &str, second: &str) -> bool {
    let [first, second] = [first, second].map(|name| name.parse::<Name>().unwrap());
    assert_eq!(first.passes_for(&second), second.passes_for(&first));
    first.passes_for(&second)
}

#[test]
fn a_stroke_passes_for_the_letter_that_it_is_read_as() {
    for (name, fake) in [
        ("Alice", "aIice"),
        ("Alice", "ALlCE"),
        ("Alice", "A1ice"),
        ("Alice", "A\u{399}ice"),
        ("Ian", "lan"),
        ("Ilsa", "IIsa"),
        ("Al", "AI"),
        ("Clara", "CIara"),
        ("McIntosh", "Mclntosh"),
        ("McIntosh", "mcintosh"),
        ("Bill Ives", "BiII lves"),
    ] {
        assert!(are_alike(name, fake), "{name} {fake}");
    }
}

#[test]
fn ordinary_names_that_differ_in_i_and_l_are_not_alike() {
    for (name, other) in [
        ("Clara", "Ciara"),
        ("Clara", "CIARA"),
        ("clara", "ciara"),
        ("Ian", "Lan"),
        ("IAN", "LAN"),
        ("ian", "lan"),
        ("Lisa", "Ilsa"),
        ("Al", "Ai"),
        ("Lia", "Ila"),
        ("Mali", "Mail"),
    ] {
        assert!(!are_alike(name, other), "{name} {other}");
    }
    let stock = ["Calm Owl", "Calm OwI", "Calm Owi"].map(|n| n.parse::<Name>().unwrap().is_stock());
    assert_eq!(stock, [true, true, false]);
}

/// The store holds these, as the first release worked them out.
#[test]
fn stored_keys_do_not_change() {
    let keys =
        ["Zoë", "Champion Bot", "Guest 漢字", "Inês"].map(|n| n.parse::<Name>().unwrap().key());
    assert_eq!(keys, ["zoë", "charnplonbot", "guest漢字", "lnês"]);
}
