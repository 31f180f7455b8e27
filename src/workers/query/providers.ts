import { check } from '../../engine/core/schema/zod';
import { testConnection as test } from '../../engine/models/connection-test';
import {
  endpoint,
  modelSpec,
  nameOfConnection,
  type CallKind,
  type ConnectionTest,
  type Keys,
  type ModelSpec,
} from '../../engine/models/schema/model';
import { db } from '../../store/db';
import { network } from '../environment';

export { listPrice } from '../../engine/models/prices';

/** Takes an endpoint, or a model at one. */
export async function testConnection(
  target: object,
  key: string,
  kind?: CallKind,
): Promise<ConnectionTest> {
  return test(
    'id' in target ? check(modelSpec, target) : check(endpoint, target),
    key,
    network,
    kind,
  );
}

export async function rememberedKeys(): Promise<Keys> {
  return Object.fromEntries((await db.keys.toArray()).map(({ origin, key }) => [origin, key]));
}

export async function rememberKey(origin: string, key: string): Promise<void> {
  await db.keys.put({ origin, key });
}

export async function forgetKey(origin: string): Promise<void> {
  await db.keys.delete(origin);
}

export async function connectedModels(): Promise<ModelSpec[]> {
  return (await db.models.toArray()).map(({ model }) => model);
}

/** The same model at the same host keeps its settings, unless `replaces` is set. */
export async function connectModels(models: ModelSpec[], replaces = false): Promise<void> {
  for (const model of models) {
    const name = nameOfConnection(model);
    if (replaces || !(await db.models.get(name))) await db.models.put({ name, model });
  }
}

export async function forgetModel(model: ModelSpec): Promise<void> {
  await db.models.delete(nameOfConnection(model));
}
