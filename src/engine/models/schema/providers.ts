export const EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'] as const;
export type Effort = (typeof EFFORTS)[number];

export interface ProviderInfo {
  title: string;
  sdk: 'openai' | 'anthropic';
  /** Null when only the user can know it. */
  baseUrl: string | null;
  /** A hosted provider needs a key and has list prices. */
  hosted: boolean;
  /** The efforts that its API takes, where that is not all. A model may take fewer still. */
  efforts?: Effort[];
  /** The environment variables that its own tools read a key from. */
  keyVariables?: string[];
  /** What to do when the browser cannot reach it. */
  reachAdvice: string;
}

const HOSTED_ADVICE =
  'Check your network and the key, since a browser reports some refused keys this way too.';

const CATALOGUE = {
  openai: {
    title: 'OpenAI',
    sdk: 'openai',
    baseUrl: 'https://api.openai.com/v1',
    hosted: true,
    keyVariables: ['OPENAI_API_KEY'],
    reachAdvice: HOSTED_ADVICE,
  },
  azure: {
    title: 'Azure OpenAI',
    sdk: 'openai',
    baseUrl: null,
    hosted: true,
    reachAdvice: HOSTED_ADVICE,
  },
  anthropic: {
    title: 'Anthropic',
    sdk: 'anthropic',
    baseUrl: 'https://api.anthropic.com',
    hosted: true,
    keyVariables: ['ANTHROPIC_API_KEY'],
    efforts: ['low', 'medium', 'high', 'xhigh', 'max'],
    reachAdvice: HOSTED_ADVICE,
  },
  openrouter: {
    title: 'OpenRouter',
    sdk: 'openai',
    baseUrl: 'https://openrouter.ai/api/v1',
    hosted: true,
    keyVariables: ['OPENROUTER_API_KEY'],
    reachAdvice: HOSTED_ADVICE,
  },
  gemini: {
    title: 'Gemini',
    sdk: 'openai',
    baseUrl: 'https://generativelanguage.googleapis.com/v1beta/openai',
    hosted: true,
    keyVariables: ['GEMINI_API_KEY', 'GOOGLE_API_KEY'],
    efforts: ['none', 'minimal', 'low', 'medium', 'high'],
    reachAdvice: HOSTED_ADVICE,
  },
  deepseek: {
    title: 'DeepSeek',
    sdk: 'openai',
    baseUrl: 'https://api.deepseek.com',
    hosted: true,
    keyVariables: ['DEEPSEEK_API_KEY'],
    reachAdvice: `${HOSTED_ADVICE} If DeepSeek bars browsers, reach its models through OpenRouter.`,
  },
  ollama: {
    title: 'Ollama',
    sdk: 'openai',
    baseUrl: 'http://localhost:11434/v1',
    hosted: false,
    reachAdvice: "Start Ollama, and for CORS add this page's origin to OLLAMA_ORIGINS.",
  },
  lmstudio: {
    title: 'LM Studio',
    sdk: 'openai',
    baseUrl: 'http://localhost:1234/v1',
    hosted: false,
    reachAdvice: 'Start its server with CORS switched on: lms server start --cors.',
  },
  'openai-compatible': {
    title: 'OpenAI-compatible',
    sdk: 'openai',
    baseUrl: null,
    hosted: false,
    reachAdvice:
      "Check that the server is running and that its CORS setting allows this page's origin (llama.cpp: --cors-origins; vLLM: --allowed-origins).",
  },
} satisfies Record<string, ProviderInfo>;

export type ProviderId = keyof typeof CATALOGUE;
export const PROVIDERS: Record<ProviderId, ProviderInfo> = CATALOGUE;
export const PROVIDER_IDS = Object.keys(PROVIDERS) as ProviderId[];

export function effortsOf(provider: ProviderId): readonly Effort[] {
  return PROVIDERS[provider].efforts ?? EFFORTS;
}

/** Whether OpenAI's own service answers, and so takes its newest parameters. */
export function isOpenAis(provider: ProviderId): boolean {
  return provider === 'openai' || provider === 'azure';
}
