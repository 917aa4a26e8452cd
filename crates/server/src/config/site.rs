//! The settings that make a server someone's own: its name, who gets in, and whom it tells.

use axum::http::Uri;
use clap::builder::BoolishValueParser;

const MAX_NAME_CHARS: usize = 40;
const MAX_CODE_CHARS: usize = 64;
const DEFAULT_NAME: &str = "Tilerace";

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Site")]
pub(crate) struct Site {
    /// The name in the header, in titles and in link previews
    #[arg(long, env = "TILERACE_SITE_NAME", value_parser = site_name)]
    pub(crate) site_name: Option<String>,

    /// Where people can reach the operator: an https:, http: or mailto: link
    #[arg(long, env = "TILERACE_CONTACT_URL", value_parser = link)]
    pub(crate) contact_url: Option<String>,

    /// A link to the site's privacy notice
    #[arg(long, env = "TILERACE_PRIVACY_URL", value_parser = link)]
    pub(crate) privacy_url: Option<String>,

    /// Lets in only those who give this code
    #[arg(long, env = "TILERACE_ACCESS_CODE", hide_env_values = true, value_parser = access_code)]
    pub(crate) access_code: Option<String>,

    /// Whether obscene names and titles are refused: on or off
    #[arg(long, env = "TILERACE_NAME_FILTER", default_value = "on", action = clap::ArgAction::Set, hide_possible_values = true, value_parser = BoolishValueParser::new())]
    pub(crate) name_filter: bool,

    /// More words for the name filter, with commas between them
    #[arg(long, env = "TILERACE_BLOCKED_WORDS", hide_env_values = true)]
    blocked_words: Vec<String>,

    /// Words and names that the filter lets pass, with commas between them
    #[arg(long, env = "TILERACE_ALLOWED_WORDS", hide_env_values = true)]
    allowed_words: Vec<String>,
}

#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Webhook")]
pub(crate) struct WebhookSettings {
    /// Where to post news of listed tournaments and new records
    #[arg(long, env = "TILERACE_WEBHOOK_URL", hide_env_values = true)]
    webhook_url: Option<String>,

    /// The form of each post
    #[arg(long, env = "TILERACE_WEBHOOK_FORMAT", default_value = "json")]
    pub(crate) webhook_format: WebhookFormat,

    /// The key that each post is signed with; the json form needs one
    #[arg(long, env = "TILERACE_WEBHOOK_SECRET", hide_env_values = true)]
    pub(crate) webhook_secret: Option<String>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub(crate) enum WebhookFormat {
    Json,
    Discord,
}

impl Site {
    pub(crate) fn name(&self) -> &str {
        self.site_name.as_deref().unwrap_or(DEFAULT_NAME)
    }

    /// The operator's own words for the name filter, and then their exceptions.
    pub(crate) fn word_lists(&self) -> [Vec<String>; 2] {
        [&self.blocked_words, &self.allowed_words].map(|lists| {
            let words = lists.iter().flat_map(|list| list.split([',', '，', '、', '\n']));
            words.map(|word| word.trim().into()).collect()
        })
    }
}

impl WebhookSettings {
    /// It is checked here and not by clap, whose complaint would repeat the secret in the URL.
    pub(crate) fn url(&self) -> Result<Option<Uri>, &'static str> {
        let Some(text) = &self.webhook_url else { return Ok(None) };
        let url = web_address(text.trim())
            .filter(|url| url.authority().is_some_and(|all| !all.as_str().contains('@')))
            .ok_or(
                "The --webhook-url must look like https://HOST/PATH, with no user or password.",
            )?;
        let has_secret = self.webhook_secret.as_ref().is_some_and(|secret| !secret.is_empty());
        if self.webhook_format == WebhookFormat::Json && !has_secret {
            return Err("A webhook in JSON is signed, so it needs a --webhook-secret. \
                        For Discord, add --webhook-format discord.");
        }
        Ok(Some(url))
    }
}

fn web_address(text: &str) -> Option<Uri> {
    let url: Uri = text.parse().ok()?;
    let has_host = url.host().is_some_and(|host| !host.is_empty());
    (has_host && matches!(url.scheme_str(), Some("http" | "https"))).then_some(url)
}

fn link(text: &str) -> Result<String, &'static str> {
    let text = text.trim();
    let is_mail = text.starts_with("mailto:") && text.contains('@');
    let is_web = ["https://", "http://"]
        .iter()
        .any(|scheme| text.strip_prefix(scheme).is_some_and(|rest| !rest.is_empty()));
    if (is_mail || is_web) && !text.contains(char::is_whitespace) {
        return Ok(text.into());
    }
    Err("it must be a link such as https://example.org/privacy or mailto:office@example.org")
}

fn site_name(text: &str) -> Result<String, String> {
    short_line(text, MAX_NAME_CHARS)
}

fn access_code(text: &str) -> Result<String, String> {
    short_line(text, MAX_CODE_CHARS)
}

fn short_line(text: &str, max: usize) -> Result<String, String> {
    let line = tilerace_tournament::line("", text, max).ok().flatten();
    line.ok_or_else(|| format!("it must be one line of 1 to {max} characters"))
}
