//! The access code of a private server.
//!
//! Whoever gives the code gets a *pass* to show from then on. A pass cannot be guessed, so it is
//! under no limit, and others' wrong codes never shut its holder out. It ends when the code changes.

use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;
use tilerace_core::refusal;
use tilerace_core::wire::Refusal;
use unicode_normalization::UnicodeNormalization;

use crate::cluster::{Allowance, Attempts, SharedCounts};
use crate::limits::Address;

/// Lets a class behind one address mistype once each.
const WRONG_CODES: Allowance = Allowance { name: "access", every_ms: 10_000, burst: 40 };

pub(crate) struct Access {
    pub(crate) code: String,
    secret: String,
    wrong_codes: Attempts<Address>,
}

impl Access {
    pub(crate) fn new(code: String, secret: String, shared: Option<SharedCounts>) -> Self {
        let too_many = || {
            refusal!(
                SlowDown,
                "access_codes",
                "Too many wrong access codes. Wait a minute and try again."
            )
        };
        Self { code, secret, wrong_codes: Attempts::new(WRONG_CODES, too_many, shared) }
    }

    pub(crate) fn pass(&self) -> String {
        hex::encode(self.signature_of(&self.code).finalize().into_bytes())
    }

    pub(crate) fn is_pass(&self, text: &str) -> bool {
        hex::decode(text)
            .is_ok_and(|pass| self.signature_of(&self.code).verify_slice(&pass).is_ok())
    }

    /// Past the limit even the right code is refused, or the refusals would tell a guesser which
    /// codes are wrong.
    pub(crate) async fn check(&self, from: Address, code: Option<&str>) -> Result<(), Refusal> {
        let Some(code) = code else {
            return Err(refusal!(
                Unauthorized,
                "access_code",
                "This server is private. It needs its access code."
            ));
        };
        let given = self.signature_of(code).finalize().into_bytes();
        if self.signature_of(&self.code).verify_slice(&given).is_ok() {
            return self.wrong_codes.check(from).await;
        }
        self.wrong_codes.charge(from).await?;
        Err(refusal!(Unauthorized, "wrong_access_code", "That is not this server's access code."))
    }

    /// A phone's keyboard adds capitals and spaces, and a Chinese one makes letters full-width.
    fn signature_of(&self, code: &str) -> Hmac<Sha256> {
        let code: String = code.nfkc().filter(|c| !c.is_whitespace()).collect();
        let key = Hmac::new_from_slice(self.secret.as_bytes()).expect("a key may have any length");
        Mac::chain_update(key, code.to_lowercase())
    }
}
