// Links, a stored format: `#VERSION/TAB/DATA`, where DATA is the documents as JSON, deflated, in base64url.
// Every later release must open them, so a change of meaning needs a new version. See docs/page.md.

import { Refusal } from "./api.js";
import { fromBase64, toBase64 } from "./bytes.js";
import { isSound } from "./documents.js";

const VERSION = 1;
const MOST_BYTES = 64 * 2 ** 20;

export async function toLink(tab, documents) {
  const deflated = new Blob([JSON.stringify(documents)])
    .stream()
    .pipeThrough(new CompressionStream("deflate"));
  const data = toBase64(new Uint8Array(await new Response(deflated).arrayBuffer()));
  return `#${VERSION}/${tab}/${data.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function fromLink(hash) {
  const [version, tab, data] = hash.slice(1).split("/");
  if (Number(version) > VERSION)
    throw new Refusal("This link comes from a newer Dovetile; upgrade to open it");
  const documents = version === String(VERSION) && (await inflated(data).catch(() => null));
  const whole = documents && Object.hasOwn(documents, tab) && Object.entries(documents).every(isSound);
  if (!whole) throw new Refusal("This link is damaged, or was cut short when it was copied");
  return { tab, documents };
}

async function inflated(data) {
  let size = 0;
  const limit = new TransformStream({
    transform(chunk, output) {
      size += chunk.length;
      if (size > MOST_BYTES) throw new RangeError("too large");
      output.enqueue(chunk);
    },
  });
  const bytes = new Blob([fromBase64(data.replaceAll("-", "+").replaceAll("_", "/"))]).stream();
  return new Response(bytes.pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).json();
}
