//! Argon2id hashes of passwords, in the PHC string format.

use argon2::password_hash::phc::{Output, ParamsString, Salt};
use argon2::{Algorithm, Argon2, Block, Params, PasswordHash, Version};
use unicode_normalization::UnicodeNormalization;

const SALT_BYTES: usize = 16;
/// glibc gives an allocation back to the system only if it is over 32 MiB, and a hash's 19 MiB
/// would otherwise pile up. The part that is never touched takes no memory.
const RESERVED_BLOCKS: usize = (33 << 20) / Block::SIZE;

pub(crate) fn hash(password: &str) -> Option<String> {
    let (params, salt) = (Params::DEFAULT, Salt::new(&rand::random::<[u8; SALT_BYTES]>()).ok()?);
    let hash = PasswordHash {
        algorithm: Algorithm::Argon2id.ident(),
        version: Some(Version::V0x13.into()),
        params: ParamsString::try_from(&params).ok()?,
        hash: Some(derive(password, &salt, params)?),
        salt: Some(salt),
    };
    Some(hash.to_string())
}

pub(super) fn matches(password: &str, hash: &str) -> bool {
    let check = || {
        let stored = PasswordHash::new(hash).ok()?;
        let params = Params::try_from(&stored).ok()?;
        // Outputs are compared in constant time.
        Some(derive(password, &stored.salt?, params)? == stored.hash?)
    };
    check() == Some(true)
}

fn derive(password: &str, salt: &Salt, params: Params) -> Option<Output> {
    // Keyboards differ in how they compose the same letters.
    let password: String = password.nfc().collect();
    let mut memory = Vec::with_capacity(RESERVED_BLOCKS);
    memory.resize(params.block_count(), Block::new());
    let mut output = [0; Params::DEFAULT_OUTPUT_LEN];
    Argon2::new(Algorithm::Argon2id, Version::V0x13, params)
        .hash_password_into_with_memory(password.as_bytes(), salt, &mut output, &mut memory)
        .ok()?;
    Output::new(&output).ok()
}

#[cfg(test)]
mod tests {
    use argon2::{PasswordHasher, PasswordVerifier};

    use super::*;

    #[test]
    fn hashes_are_those_that_the_library_writes_and_reads() {
        let theirs = Argon2::default().hash_password("corrèct".as_bytes()).unwrap().to_string();
        assert!(matches("corre\u{300}ct", &theirs) && !matches("correct", &theirs));
        let ours = hash("corrèct").unwrap();
        assert!(Argon2::default().verify_password("corrèct".as_bytes(), ours.as_str()).is_ok());
        assert!(!matches("corrèct", "no hash"));
    }
}
