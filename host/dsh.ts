/**
 * The parts of DSH that the plugin touches, as they are from 0.1.0-rc.8 to 0.2.1. They are written out because
 * the later hosts ship no typings, and because importing a host package would tie us to one version.
 */
import type { Outcome } from '../types.js'

export interface SessionEvent {
  readonly type: string
  readonly data: unknown
}

export interface Session {
  readonly id: string
  readonly header: { readonly cwd?: string; readonly origin?: string; readonly parentSession?: string }
  /** Only on rc.8. Reading it copies the log. */
  readonly events?: readonly SessionEvent[]
  /** From 0.1.2. */
  snapshotEvents?(): readonly SessionEvent[]
  requestHeader(): { config: Route } | undefined
}

export interface Agent {
  readonly id: string
  readonly session: Session
  cancel(cause: { kind: 'hook'; reason: string }): void
  whenIdle(): Promise<void>
}

export type Arguments = Readonly<Record<string, unknown>>

export interface Execution {
  readonly agent?: Agent
  readonly callId: string
  readonly name: string
  /** Whatever JSON the model sent. */
  readonly arguments: Arguments | null | undefined
  readonly signal: AbortSignal
}

export interface TextBlock {
  type: string
  text?: string
}

export interface ToolResult {
  readonly isError: boolean
  readonly content: readonly TextBlock[]
  readonly value?: { exitCode?: number | null; stdout?: { text?: string }; stderr?: { text?: string } } | null
}

export type PreToolDecision = { kind: 'allow' | 'cancel' } | { kind: 'ask' | 'deny'; reason?: string }

export interface PostToolDecision {
  kind: 'accept' | 'block'
  feedback?: TextBlock[]
  additionalContexts?: object[]
}

export interface ApprovalRequest {
  readonly agent: Agent
  readonly toolName: string
  readonly callId?: string
  readonly signal?: AbortSignal
  reason?: string
  /** 0.2.1 shows this in preference to `reason`. */
  displayReason?: { en: string; zh: string }
}

export interface SandboxPolicy {
  readonly mode: string
  readonly workspaceRoot: string
  readonly sessionId?: string
}

export interface ShellRequest {
  readonly command: string
  readonly sandboxPolicy?: SandboxPolicy
}

export interface Confined {
  readonly argv: string[]
}

type FileChange = (target: { targetKey: string }, change: unknown, expected: unknown, signal: unknown, policy?: SandboxPolicy, ...rest: unknown[]) => unknown

export interface Command {
  name: string
  description: string
  input?: { hint: string }
  handler(invocation: { agent: Agent; rawInput: string }): unknown
}

export interface Route {
  provider: string
  model: string
}

type Chunk = { type: 'text-delta'; text: string } | { type: 'finish'; reason: { kind: string; failure?: { message?: string } } } | { type: 'other' }

export interface Llm {
  resolveCallConfig(config: Route & { reasoningEffort: string }, signal: AbortSignal): Promise<unknown>
  stream(options: Route & { system: string; messages: object[]; maxTokens: number; reasoningEffort?: string; signal: AbortSignal }): AsyncIterable<Chunk>
}

export interface Row {
  readonly options: { readonly id: string }
}

/** A number folded from a session's events, which DSH pushes to the browser. */
export interface Projection {
  key: string
  stateVersion: number
  init(): number
  apply(state: number, event: SessionEvent): number
  /** rc.8 reads these two, and later hosts the next two. */
  schema: object
  view(state: number): number
  stateSchema: object
  wire: { viewSchema: object; view(state: number): number }
}

export interface Services {
  agents: { list(): Agent[] }
  approval: { request(request: ApprovalRequest): Promise<Outcome> }
  commands: { register(command: Command): void; execute(agent: Agent, line: string, images: never[], signal: AbortSignal): Promise<unknown> }
  /** From 0.2.1. It writes a row's config into the profile's patch. */
  configEditor: { entries(): Row[]; edit(row: Row, change: (config: { presets?: object }) => object): Promise<void> }
  connection: {
    /** From 0.1.2. */
    fetch?: { register(route: { path: string; methods: string[]; requestBody: 'buffered'; fetch(request: Request): Promise<Response> }): () => void }
    rpc: { handle(channel: string, handler: (endpoint: string, payload: unknown) => Promise<{ ok: true; value: unknown }>, options: { authority: 'loopback' }): void }
  }
  dshHomePath: () => string
  fs: { writeText: FileChange; editText: FileChange }
  jobs: { list(owner: Agent | string): { id: string; status: string }[] }
  llm: Llm
  loader: { await(): Promise<void> }
  permissionPresets: { readonly names: readonly string[]; current(of: Session | readonly SessionEvent[]): string }
  /** `confine` returns a promise from 0.2.1. */
  sandbox: { confine(argv: readonly string[], policy: SandboxPolicy, ...rest: unknown[]): Confined | Promise<Confined> }
  sandboxPolicy: { resolve(request: { session: Session }): SandboxPolicy }
  sessionProjections: { register(projection: Projection): void }
  sessions: { get(id: string): Session | undefined }
  settings: {
    /** Up to 0.1.5. */
    register?(section: string, schema: object, options: { base: unknown }): { get(): unknown; watch(changed: () => void): void }
    mutate(section: string, edits: { op: 'set' | 'unset'; path: string[]; value?: unknown }[]): Promise<void>
  }
  shell: { resolve(request: ShellRequest, ...rest: unknown[]): unknown }
  systemPrompt: { context(part: { name: string; order: number; text(of: { agent?: Agent }): string }): void }
  tools: { get(name: string, agent: Agent): { parameters?: { properties?: Record<string, unknown> } } | undefined }
  webServer: { readonly port: number }
  /** From 0.2.1. */
  workingDirectory: { get(session: Session): string }
}

export interface Events {
  'loader/volatile-update'(): void
  'session/disposed'(session: Session): void
  'session/event'(session: Session, event: SessionEvent): void
  'tools/change'(): void
  'tools/execute'(execution: Execution, next: () => Promise<ToolResult>): Promise<ToolResult>
  'tools/post-execute'(execution: Execution, result: ToolResult, next: () => Promise<PostToolDecision>): Promise<PostToolDecision>
  'tools/pre-execute'(execution: Execution, next: () => Promise<PreToolDecision>): Promise<PreToolDecision>
  'tools/result'(execution: Execution): void
}

export type LogLevel = 'error' | 'warn' | 'info' | 'debug'

export interface Context {
  get<Name extends keyof Services>(name: Name): Services[Name] | undefined
  /** Runs `body` whenever the services are all there, and undoes its effects when one goes. */
  inject<Name extends keyof Services>(names: Name[], body: (scope: Context & Pick<Services, Name>) => void): void
  on<Name extends keyof Events>(name: Name, listener: Events[Name], options?: { prepend: boolean }): void
  effect(start: () => () => void): void
  logger(name: string): Record<LogLevel, (format: string, ...values: unknown[]) => void>
}

/** A service that every supported host has. */
export function required<Name extends keyof Services>(ctx: Context, name: Name): Services[Name] {
  const service = ctx.get(name)
  if (!service) throw new Error(`this DSH has no "${name}" service`)
  return service
}
