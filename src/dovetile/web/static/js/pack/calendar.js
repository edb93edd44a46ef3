// A puzzle whose labels are the months and the days is a calendar: it leaves one date open.

import { withLeave } from "./draft.js";

const MONTHS = ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];
const DAYS = Array.from({ length: 31 }, (_, n) => String(n + 1));

export function isCalendar(draft) {
  return [...MONTHS, ...DAYS].every((word) => Object.hasOwn(draft.labels ?? {}, word));
}

export function forToday(draft) {
  const today = new Date();
  return withLeave(draft, [MONTHS[today.getMonth()], String(today.getDate())]);
}

/** Opens or closes a labelled cell. In a calendar, a month takes the place of a month, and a day of a day. */
export function toggled(draft, word) {
  const leave = draft.leave ?? [];
  const rivals = (isCalendar(draft) && [MONTHS, DAYS].find((words) => words.includes(word))) || [word];
  const others = leave.filter((other) => !rivals.includes(other));
  return withLeave(draft, leave.includes(word) ? others : [...others, word]);
}
