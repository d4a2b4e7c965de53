/** The plugin's entry point. */
export const name: string = 'auto-approval'

export function apply(): void {}
