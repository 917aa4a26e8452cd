import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { chmod, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import * as http from "node:http";
import * as https from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { promisify } from "node:util";
import { expect } from "@playwright/test";
import { freePort } from "./ports.js";

/** A file of `deploy/`, with each name, port or path that is given replaced. */
async function shipped(name, changes) {
  let content = await readFile(new URL(`../../../deploy/${name}`, import.meta.url), "utf8");
  for (const [from, to] of Object.entries(changes)) {
    if (!content.includes(from)) throw new Error(`deploy/${name} no longer has "${from}".`);
    content = content.replaceAll(from, to);
  }
  return content;
}

async function nginx(folder, site, upstream) {
  const selfSigned = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1
    -subj /CN=${site.hostname} -keyout privkey.pem -out fullchain.pem`;
  await promisify(execFile)("openssl", selfSigned.split(/\s+/), { cwd: folder });
  const example = await shipped("nginx.conf", {
    "listen 443": `listen 127.0.0.1:${site.port}`,
    "listen [::]:443 ssl http2;": "",
    "127.0.0.1:8080": upstream,
    "/etc/letsencrypt/live/example.org": folder,
    "example.org": site.hostname,
  });
  const buffers = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  const config = `daemon off; pid nginx.pid; events {}
    http { access_log off; ${buffers.map((kind) => `${kind}_temp_path ${kind};`).join(" ")}
    ${example} }`;
  await writeFile(join(folder, "nginx.conf"), config);
  return spawn("nginx", ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]);
}

async function caddy(folder, site, upstream) {
  // Caddy signs its own certificate, and changes nothing outside the folder.
  const options = `{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
  }\n`;
  const example = await shipped("Caddyfile", { "tilerace:8080": upstream });
  await writeFile(join(folder, "Caddyfile"), options + example);
  const env = { PATH: process.env.PATH, HOME: folder, DOMAIN: site.origin };
  return spawn("caddy", ["run"], { cwd: folder, env });
}

const LAUNCHERS = { nginx, Caddy: caddy };

/** An address under the path of the nginx example, on a free port. Chromium knows the name. */
export async function freeSite(scheme) {
  return new URL(`${scheme}://lan.test:${await freePort()}/tilerace/`);
}

/** One request to loopback, whatever the URL's name and certificate. */
export async function ask(url, { headers, body, ...options } = {}) {
  const request = (url.protocol === "https:" ? https : http).request(url, {
    hostname: "127.0.0.1",
    rejectUnauthorized: false,
    agent: false,
    headers: { host: url.host, ...headers },
    ...options,
  });
  const [response] = await once(request.end(body), "response");
  return { status: response.statusCode, body: await text(response) };
}

/** Starts the real nginx or Caddy on its shipped configuration, and gives the way to stop it. */
export async function startProxy(kind, site, upstreamPort) {
  const folder = await mkdtemp(join(tmpdir(), "tilerace-proxy-"));
  // Started by root, nginx buffers uploads here as another user.
  await chmod(folder, 0o755);
  const child = await LAUNCHERS[kind](folder, site, `127.0.0.1:${upstreamPort}`);
  await once(child, "spawn");
  const log = text(child.stderr);
  async function stop() {
    child.kill();
    await log;
    await rm(folder, { recursive: true, force: true });
  }

  const health = () => ask(new URL("healthz", site)).then(({ status }) => status, String);
  try {
    await expect.poll(health, { intervals: [50] }).toBe(200);
  } catch (cause) {
    await stop();
    throw new Error(`${kind} did not start:\n${await log}`, { cause });
  }
  return stop;
}
