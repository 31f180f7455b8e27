/** An OpenAPI or Swagger document as tools, one for each operation. */
import type { ToolSchema } from '../core/schema/conversation';
import { own, type JsonObject } from '../core/schema/json';
import { labelOf, listOf, objectOf, type Loose } from '../io/loose';

/** By method, whether it only reads. A POST may be a search, so its name decides. */
const METHODS = { get: true, head: true, post: undefined, put: false, patch: false, delete: false };
/** Ends a ring of references. */
const MOST_HOPS = 10;

/** Follows references within the document. One to another file gives nothing. */
function resolved(value: Loose, document: JsonObject): JsonObject {
  let node = objectOf(value);
  for (let hop = 0; typeof node.$ref === 'string' && hop < MOST_HOPS; hop++) {
    const [file, ...keys] = node.$ref.split('/');
    node = keys.reduce(
      (at, key) => objectOf(own(at, key.replaceAll('~1', '/').replaceAll('~0', '~'))),
      file === '#' ? document : {},
    );
  }
  return node;
}

type Property = [name: string, schema: JsonObject];

function propertiesIn(
  given: Loose,
  document: JsonObject,
  seen = new Set<JsonObject>(),
): Property[] {
  const schema = resolved(given, document);
  if (seen.has(schema)) return [];
  seen.add(schema);
  return [
    ...listOf(schema.allOf).flatMap((part) => propertiesIn(part, document, seen)),
    ...Object.entries(objectOf(schema.properties)).map(([name, inner]): Property => [
      name,
      resolved(inner, document),
    ]),
  ];
}

/** Those of its path, its query and its body. A header, such as `X-Request-Id`, picks out no record. */
function argumentsOf(operation: JsonObject, shared: Loose, document: JsonObject): JsonObject {
  const parameters = [...listOf(shared), ...listOf(operation.parameters)]
    .map((one) => resolved(one, document))
    .filter((one) => one.in !== 'header' && one.in !== 'cookie');
  const [body] = Object.values(objectOf(resolved(operation.requestBody, document).content));
  return Object.fromEntries([
    ...parameters.flatMap((one): Property[] =>
      one.in === 'body'
        ? propertiesIn(one.schema, document)
        : [[labelOf(one.name) ?? '', resolved(one.schema ?? one, document)]],
    ),
    ...propertiesIn(objectOf(body).schema, document),
  ]);
}

export function operationsOf(document: JsonObject): ToolSchema[] {
  return Object.entries(objectOf(document.paths)).flatMap(([path, given]) => {
    const item = resolved(given, document);
    // Without an `operationId`, `GET /pets/{id}` is get_pets_by_id.
    const words =
      path
        .replace(/\{([^}]*)\}$/, 'by_$1')
        .replace(/\{[^}]*\}/g, '')
        .match(/\w+/g) ?? [];
    return Object.entries(METHODS).flatMap(([method, readOnly]) => {
      if (!item[method]) return [];
      const operation = objectOf(item[method]);
      const description = operation.summary ?? operation.description;
      return {
        name: labelOf(operation.operationId) ?? [method, ...words].join('_'),
        description: typeof description === 'string' ? description : '',
        parameters: { properties: argumentsOf(operation, item.parameters, document) },
        readOnly,
      };
    });
  });
}
