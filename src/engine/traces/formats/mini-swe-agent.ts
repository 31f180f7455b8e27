/** mini-swe-agent's trajectories, of versions 1 and 2. A bare list of its messages is read as chat. */
import type { Json } from '../../core/schema/json';
import { labelOf, listOf, objectOf, objectsIn } from '../../io/loose';
import { DialectTranscript } from './dialects';
import { fencedCommands } from './dialects/fenced-commands';
import type { TraceFormat } from './reader';
import { eachRecord } from './records';
import { factsOf } from './swe-agent';
import { bestOf, totalOf, usageOf } from './usage';

function plainMessageOf(message: Json, place: number, all: Json[]): Json {
  const { role, content = null, extra } = objectOf(message);
  const { returncode } = objectOf(extra);
  // In text mode, this is all that answers the last command.
  const isAnswer = objectOf(all[place - 1]).role === 'assistant';
  if (role === 'exit') return { role: isAnswer ? 'user' : 'system', content };
  // A code of -1 is also given to the call that ends a run.
  return Number(returncode) > 0 ? { ...objectOf(message), is_error: true } : message;
}

export const miniSweAgent: TraceFormat = {
  title: 'mini-swe-agent trajectory',
  together: true,
  recognises: (first) =>
    /^mini-swe-agent/.test(labelOf(first.trajectory_format) ?? '') ||
    'mini_version' in objectOf(first.info),
  whyEmpty: 'It has no messages.',
  read: eachRecord((run, remarks, file) => {
    const transcript = new DialectTranscript(remarks);
    transcript.dialects.add(fencedCommands);
    transcript.addAll(listOf(run.messages).map(plainMessageOf));
    const facts = factsOf(run, remarks, file);
    const responses = objectsIn(run.messages).map(({ extra }) =>
      objectOf(objectOf(extra).response),
    );
    const ofResponses = totalOf([
      transcript.usage,
      ...responses.map(({ usage }) => usageOf(usage)),
    ]);
    return transcript.trace({
      ...facts,
      model: labelOf(objectOf(objectOf(objectOf(run.info).config).model).model_name),
      usage: bestOf(facts.usage, ofResponses),
    });
  }),
};
