export interface Match {
  score: number;
  /** The places in the name that matched. */
  places: number[];
}

const startsWord = (text: string, at: number) => at === 0 || !/[a-z0-9]/.test(text.charAt(at - 1));

/** A word matches whole, best at the start of one, or else as letters in order. */
function matchWord(word: string, text: string): Match | undefined {
  const starts = Array.from(text, (_, at) => at).filter((at) => text.startsWith(word, at));
  const start = starts.find((at) => startsWord(text, at)) ?? starts[0];
  if (start !== undefined) {
    const score = start === 0 ? 110 : startsWord(text, start) ? 100 : 50;
    return { score, places: Array.from(word, (_, n) => start + n) };
  }
  const places: number[] = [];
  let score = 40;
  for (const letter of word) {
    const next = (places.at(-1) ?? -1) + 1;
    const at = text.indexOf(letter, next);
    if (at < 0) return undefined;
    if (!startsWord(text, at) && (at > next || places.length === 0)) score -= 8;
    places.push(at);
  }
  return { score, places };
}

/** Every word of the query must match, in any order. Of equal matches the shorter name wins. */
export function match(query: string, name: string): Match | undefined {
  const whole: Match = { score: 0, places: [] };
  for (const word of query.toLowerCase().match(/\S+/g) ?? []) {
    const found = matchWord(word, name.toLowerCase());
    if (!found) return undefined;
    whole.score += found.score - name.length / 100;
    whole.places.push(...found.places);
  }
  return whole;
}
