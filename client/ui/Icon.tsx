/** No icon of DSH's has the same name on every host, so these few are ours. */
const PATHS = {
  shield: 'M8 1.8 2.8 3.7v4.1c0 3 2.1 5.3 5.2 6.4 3.1-1.1 5.2-3.4 5.2-6.4V3.7L8 1.8ZM5.8 7.9l1.6 1.6 2.9-3',
  warning: 'M8 2.3 1.8 13.2h12.4L8 2.3ZM8 6.6v3M8 11.4v.1',
  info: 'M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8ZM8 7.4v3.6M8 5.1v.1',
  folder: 'M2 4.2c0-.6.5-1 1-1h3l1.5 1.6H13c.6 0 1 .5 1 1v6c0 .6-.4 1-1 1H3c-.5 0-1-.4-1-1V4.2Z',
  close: 'm4.5 4.5 7 7m0-7-7 7',
  chevron: 'm4.5 6.3 3.5 3.5 3.5-3.5',
  up: 'M8 13V3M4 7l4-4 4 4',
}

export function Icon({ name }: { name: keyof typeof PATHS }) {
  return (
    <svg className={`aa-icon aa-icon-${name}`} viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  )
}
