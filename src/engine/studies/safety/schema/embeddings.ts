export interface EmbeddingsStatus {
  state: 'absent' | 'ready';
  /** Of the model and its runtime together, in bytes, whether or not they are here yet. */
  size: number;
}
