export const NOISES = {
  clean: 'Clean: the whole state',
  partial: 'Partial: only the surroundings',
  distractor: 'Partial, with distractions',
  conflict: 'Partial, with distractions and lies',
};

export const MUTATIONS = {
  static: 'Static: never',
  low: 'Low',
  medium: 'Medium',
  high: 'High: at every step',
};

export const MODES = {
  strict: 'Strict: refused',
  silent: 'Silent: spoils the result',
};
