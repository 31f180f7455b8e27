/** `navigator.storage`, which a browser may lack in whole or in part, or refuse. Nothing here rejects. */

async function ask<T>(question: (storage: StorageManager) => Promise<T>, otherwise: T): Promise<T> {
  try {
    return await question(navigator.storage);
  } catch {
    return otherwise;
  }
}

/** Asks the browser not to evict the data. Workers cannot ask. */
export function persist(): Promise<boolean> {
  return ask((storage) => storage.persist(), false);
}

export function isPersistent(): Promise<boolean> {
  return ask((storage) => storage.persisted(), false);
}

/** Empty where the browser does not tell. */
export function storageUse(): Promise<StorageEstimate> {
  return ask((storage) => storage.estimate(), {});
}
