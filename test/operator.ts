/** A scripted stand-in for a model on a workflow. Like the player, it has only one request to go by. */
import { sectionsOf } from './player';

const pairsIn = (text) => Object.fromEntries(text.split('; ').map((pair) => pair.split(' = ')));

export const isWorkflow = ({ system }) => system.includes('Carry out each request');

/** A chat lists its tools only as schemas. */
function readsIn(system, schemas) {
  const listed = system.matchAll(
    /^- (?<name>\S+)\((?:(?<arg>\w+): (?<entity>\S+) id)?\): .*records of: (?<returns>.*)\.$/gm,
  );
  const declared = schemas.flatMap(({ name, description, parameters }) => {
    const [returns, [arg]] = [/records of: (.*)\.$/.exec(description)?.[1], parameters.required];
    return returns ? { name, arg, entity: arg?.replace(/_?id$/i, ''), returns } : [];
  });
  return [...Array.from(listed, ({ groups }) => groups), ...declared];
}

/** A tool call. With `limit` it muddles its choice once it is shown more records than that. */
export function playWorkflow({ system, user, schemas = [] }, limit = Infinity) {
  const { Briefing: briefing, Observation: observation, 'Observed state': seen } = sectionsOf(user);
  const {
    objects,
    open_subgoals: [open],
  } = JSON.parse(seen);
  const wants = Object.fromEntries(
    [...briefing.matchAll(/^- (want_\d+): the (\S+) with (.*)$/gm)].map(([, id, entity, rest]) => [
      id,
      { entity, ...pairsIn(rest) },
    ]),
  );
  const records = Object.entries(objects).filter(([, { type }]) => type.endsWith(' record'));
  const find = (value) => {
    if (!wants[value]) return JSON.parse(value);
    const { entity, id, ...conditions } = wants[value];
    if (id) return JSON.parse(id);
    const alike = records.filter(([, { type }]) => type === `${entity} record`);
    const fits = ([, { props }]) =>
      Object.entries(conditions).every(([name, wanted]) => props[name] === find(wanted));
    return (records.length > limit ? alike.find((record) => !fits(record)) : alike.find(fits))?.[0];
  };
  const call = (name, args = {}) => ({ toolCall: { name, arguments: JSON.stringify(args) } });

  const [, tool, bound] = new RegExp(`^- ${open}: call (\\S+) with (.*)$`, 'm').exec(briefing);
  const args = Object.entries(pairsIn(bound)).map(([arg, list]) => [
    arg,
    list.split(' ').map(find),
  ]);
  if (args.every(([, ids]) => ids.every(Boolean)))
    return call(tool, Object.fromEntries(args.map(([arg, ids]) => [arg, ids.join(', ')])));

  const { entity: lacking } = wants[Object.keys(wants).find((want) => !find(want))];
  const idOf = (entity) =>
    Object.keys(wants)
      .filter((want) => wants[want].entity === entity)
      .map(find)[0];
  for (const { name, arg, entity, returns } of readsIn(system, schemas)) {
    const canRead = returns.split(', ').includes(lacking) && (!arg || idOf(entity));
    if (canRead && !observation.includes('slice'))
      return call(name, arg && { [arg]: idOf(entity) });
  }
  return call('noop');
}

/** For `playSpec`, which hands over a request and not a server's call. */
export const operator =
  (limit = Infinity) =>
  (request) =>
    request.user.includes('"insights"')
      ? '{"insights":["Compare every field of a record."]}'
      : request.user.includes('"changes"')
        ? '{"changes":[{"op":"add","section":"strategies","text":"Compare every field of a record."}]}'
        : playWorkflow(request, limit);
