// A labelling is a list of [label, start, end], in order. The server counts code points, where
// JavaScript's strings count UTF-16 units, so a text is cut up with `Array.from` first.

export const excerpt = (letters, start, end) => letters.slice(start, end).join("");

export const spanAt = (spans, [start]) => spans.find(([, from, to]) => from <= start && start < to);

/** The spans once tokens `first` to `last` have a label. They join neighbours that have it too. */
export function relabelled(spans, tokens, first, last, label) {
  const owners = tokens.map((token) => spanAt(spans, token));
  const joined = [label];
  const neighbours = [owners[first - 1], owners[last + 1]].filter((span) => span?.[0] === label);
  const isJoined = (owner, i) => (first <= i && i <= last) || neighbours.includes(owner);
  return grouped(tokens, owners.map((owner, i) => (isJoined(owner, i) ? joined : owner)));
}

/** The spans once a new field starts at token `first`, with the label that it has. */
export function parted(spans, tokens, first) {
  const owners = tokens.map((token) => spanAt(spans, token));
  const rest = owners[first] && [owners[first][0]];
  return grouped(tokens, owners.map((one, i) => (i >= first && one === owners[first] ? rest : one)));
}

function grouped(tokens, owners) {
  const spans = [];
  tokens.forEach(([start, end], i) => {
    if (!owners[i]) return;
    if (owners[i] === owners[i - 1]) spans.at(-1)[2] = end;
    else spans.push([owners[i][0], start, end]);
  });
  return spans;
}
