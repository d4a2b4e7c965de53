import type { KeyboardEvent } from 'react'

/** Moves the focus among the elements of `role` with the arrow keys, Home and End, and returns the one it reached. */
export function rove(event: KeyboardEvent<HTMLElement>, role: string, back: string, forward: string): HTMLElement | undefined {
  const items = [...event.currentTarget.querySelectorAll<HTMLElement>(`[role=${role}]`)]
  const at = items.indexOf(event.target as HTMLElement)
  const to = { [back]: Math.max(at, 0) - 1, [forward]: (at + 1) % items.length, Home: 0, End: -1 }[event.key]
  const item = to === undefined ? undefined : items.at(to)
  if (item) event.preventDefault()
  item?.focus()
  return item
}
