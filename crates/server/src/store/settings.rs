//! Values that the servers and the commands on one database share, by name.

use sqlx::AnyConnection;

use super::{Result, Store};

pub(super) async fn get(db: &mut AnyConnection, name: &str) -> Result<Option<String>> {
    let query = sqlx::query_scalar("SELECT value FROM settings WHERE name = $1");
    query.bind(name).fetch_optional(db).await
}

pub(super) async fn set(db: &mut AnyConnection, name: &str, value: &str) -> Result<()> {
    let keep = sqlx::query(
        "INSERT INTO settings (name, value) VALUES ($1, $2)
         ON CONFLICT (name) DO UPDATE SET value = $2",
    );
    keep.bind(name).bind(value).execute(db).await.map(drop)
}

impl Store {
    /// A random key, which is made the first time that it is asked for.
    pub(crate) async fn secret(&self) -> Result<String> {
        const NAME: &str = "secret";
        let mut db = self.begin().await?;
        let stored = get(&mut db, NAME).await?;
        let secret = stored.unwrap_or_else(|| hex::encode(rand::random::<[u8; 32]>()));
        set(&mut db, NAME, &secret).await?;
        db.commit().await.map(|()| secret)
    }
}
