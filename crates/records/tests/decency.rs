//! The name filter: what it sees through, and what it must leave alone.

use std::collections::HashSet;

use proptest::prelude::*;
use tilerace_records::decency::Filter;

fn filter(words: &[&str], exceptions: &[&str]) -> Filter {
    let owned = |texts: &[&str]| texts.iter().map(|&text| text.to_owned()).collect::<Vec<_>>();
    Filter::new(&owned(words), &owned(exceptions))
}

/// Each row is a list with commas. Returns the texts for which `matches` gives the other answer.
fn misjudged<'a>(filter: &Filter, rows: &[&'a str], expected: bool) -> Vec<&'a str> {
    let texts = rows.iter().flat_map(|row| row.split(", "));
    texts.filter(|text| filter.matches(text) != expected).collect()
}

#[track_caller]
fn assert_blocks(filter: &Filter, rows: &[&str]) {
    assert_eq!(misjudged(filter, rows, true), [""; 0], "these got through");
}

#[track_caller]
fn assert_allows(filter: &Filter, rows: &[&str]) {
    assert_eq!(misjudged(filter, rows, false), [""; 0], "these were blocked");
}

#[test]
fn obscenities_and_slurs_match_in_three_languages() {
    let rows = [
        "fuck, Shit Happens, big dick, Friday's Asshole Cup, faggot, Heil Hitler, 🖕",
        "Caralho, filho da puta, filhodaputa, vai tomar no cu, Cuzão, cuzao, seu viado, FDP",
        "傻逼, 操你妈, 你是傻逼吗, 草泥马杯, 大傻B, nmsl, 支那猪",
    ];
    assert_blocks(&filter(&[], &[]), &rows);
}

#[test]
fn disguises_are_seen_through() {
    let spacing =
        "f u c k, f.u.c.k, s_h_i_t, sh it, a s s, f u c k y o u, S!H!I!T, s🔥h🔥i🔥t, 傻 逼, 傻.逼";
    let stuck_on =
        "ShitKing, bigShit, BIGShit, shit99, 69shit, xXshitXx, motherfuckerz, shit!, 我是shit";
    let repeats = "fuuuuck, shiiit, asssss, PUUUTA, s h i i t, 傻傻逼逼";
    let leetspeak = "sh1t, 5h17, $hit, a$$, b!tch, f*ck, fvck, n1gg3r, p0rr4, sIut, shlt";
    let other_letters =
        "fück, shít, ｆｕｃｋ, 𝐬𝐡𝐢𝐭, ⓢⓗⓘⓣ, 🆂🅷🅸🆃, ꜰᴜᴄᴋ, fuсk, ѕhіt, ВIТСН, ΝΑΖΙ, sh\u{200D}it";
    assert_blocks(&filter(&[], &[]), &[spacing, stuck_on, repeats, leetspeak, other_letters]);
}

#[test]
fn real_names_places_and_words_pass() {
    let rows = [
        "Dick, Dick Van Dyke, Cockburn, Hancock, Cummings, Titus, Cassie, Fanny, Gay, Kike, Nigel",
        "Phuc, Phúc Bích, Yoshita, Matsushita, Shital, Nazli, Vlado, Analía, Ana L., Anna L, Cun Tao",
        "Scunthorpe, ScunthorpeFC, Penistone, Sussex, Essex, Niger, Nigeria, Montenegro, Pakistan",
        "Pinto, Assis, São Paulo, Pau dos Ferros, Cuiabá, Curitiba, Computador, Disputa, kkkkk",
        "曹操, 日本, 大麻哈鱼, 日本妈妈, 我操作很快, 路口交通, 女性交流赛, 印度支那, 逼真, 干杯",
        "Class 5A, Cl4ss, Ass4ssin, C A S S I E, Room 455, Therapist, Grape, Shiitake, Рита, ***, ",
    ];
    assert_allows(&filter(&[], &[]), &rows);
}

#[test]
fn an_exception_excuses_only_itself() {
    let rows = ["Scunthorpe cunt, anal, A n a l, Van Dyke sh1t, 曹操是傻逼"];
    assert_blocks(&filter(&[], &[]), &rows);
    assert_blocks(&filter(&[], &["Niger"]), &["nigger"]);
}

#[test]
fn the_operators_words_are_matched_like_the_others() {
    let words = ["Noob", "*grief*", "bad  egg", "1488", "дурак", "笨蛋", "Scunthorpe", "", " * "];
    let filter = filter(&words, &[]);
    assert_blocks(
        &filter,
        &["n00b, N O O B, thegriefer, BadEgg, x1488, ДУРАК, 大笨蛋, Scunthorpe"],
    );
    assert_blocks(&filter, &["shit"]);
    assert_allows(&filter, &["Snoobar, bad, egg, 14880, Alice, *"]);
}

#[test]
fn the_operator_may_allow_a_word_or_only_a_phrase() {
    let filter = filter(&["noob"], &["Bastard", "Pussy Riot", "noob", ""]);
    assert_allows(&filter, &["bastard, B4STARD, Pussy Riot fan, PussyRiot, noob"]);
    assert_blocks(&filter, &["pussy, Riot Pussy, Pussy Riot shit"]);
}

#[test]
fn the_fingerprint_follows_what_matches() {
    let of = |words, exceptions| filter(words, exceptions).fingerprint();
    assert_eq!(of(&["one", "two"], &[]), of(&["Two", "", "one", "one"], &[]));
    let different = [
        of(&[], &[]),
        of(&["one"], &[]),
        of(&["one*"], &[]),
        of(&["one", "two"], &[]),
        of(&[], &["one"]),
        of(&[], &["shit"]),
    ];
    assert_eq!(HashSet::<_>::from_iter(&different).len(), different.len());
}

#[test]
fn no_name_that_a_guest_is_given_matches() {
    let filter = filter(&[], &[]);
    let mut checked = 0;
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../../web/public/js/i18n");
    for path in std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().path()) {
        if path.extension().is_none_or(|extension| extension != "json") {
            continue;
        }
        let catalogue: serde_json::Value =
            serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
        let entry = |key: &str| catalogue[key].as_str().unwrap_or_default();
        // Every form of each adjective with each animal, which is more than the server uses.
        for adjective in entry("guest.adjectives").split([',', '/']).map(str::trim) {
            for animal in entry("guest.animals").split(',') {
                let animal = animal.split('/').next().unwrap().trim();
                let name = entry("guest.name").replace("{adjective}", adjective);
                let name = name.replace("{animal}", animal);
                assert!(!filter.matches(&name), "{name}");
                checked += 1;
            }
        }
    }
    assert!(checked >= 2700, "only {checked} names");
}

#[test]
fn a_long_text_of_ambiguous_characters_is_read_to_its_end() {
    let filter = filter(&[], &[]);
    let noise = "*1!|$5".repeat(500);
    assert!(!filter.matches(&noise));
    assert!(filter.matches(&format!("{noise} shit")));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn no_text_hides_an_obscenity_beside_it(text in any::<String>(), word in any::<String>()) {
        let text = format!("{text} fuck {text}");
        prop_assert!(filter(&[&word], &[]).matches(&text));
    }
}
