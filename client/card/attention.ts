/** How a waiting card gets noticed, and how it avoids being answered by accident. */
import { useEffect, useRef, useState } from 'react'

const TITLE_MARK = '● '
const ARMING_MS = 600

/** Marks the tab's title while mounted, also when the host renames the session meanwhile. */
export function useTitleMark(): void {
  useEffect(() => {
    const mark = () => {
      if (!document.title.startsWith(TITLE_MARK.trim())) document.title = TITLE_MARK + document.title
    }
    const observer = new MutationObserver(mark)
    observer.observe(document.head, { subtree: true, childList: true, characterData: true })
    mark()
    return () => {
      observer.disconnect()
      document.title = document.title.replace(TITLE_MARK, '')
    }
  }, [])
}

/** False at first: the card replaces the message box or the last card, and a key or click may be on its way there. */
export function useArmed(): boolean {
  const [armed, setArmed] = useState(false)
  useEffect(() => {
    const timer = setTimeout(setArmed, ARMING_MS, true)
    return () => clearTimeout(timer)
  }, [])
  return armed
}

const APPLE = /Mac|iPhone|iPad/.test(navigator.userAgent)

export const CHORDS = {
  once: { key: 'Enter', aria: 'Control+Shift+Enter', label: APPLE ? '⌃⇧↩' : 'Ctrl+Shift+Enter' },
  reject: { key: 'Backspace', aria: 'Control+Shift+Backspace', label: APPLE ? '⌃⇧⌫' : 'Ctrl+Shift+Backspace' },
}

/** Listens for the chords, but not from a text field or while a dialog covers the card. */
export function useChords(onChord: (choice: keyof typeof CHORDS) => void): void {
  const handler = useRef(onChord)
  useEffect(() => void (handler.current = onChord))
  useEffect(() => {
    const listen = (event: KeyboardEvent) => {
      if (!event.ctrlKey || !event.shiftKey || event.altKey || event.metaKey || event.repeat || event.isComposing) return
      const choice = (['once', 'reject'] as const).find(name => CHORDS[name].key === event.key)
      if (!choice || document.activeElement?.matches(':read-write') || document.querySelector('[aria-modal=true]')) return
      event.preventDefault()
      handler.current(choice)
    }
    document.addEventListener('keydown', listen)
    return () => document.removeEventListener('keydown', listen)
  }, [])
}
