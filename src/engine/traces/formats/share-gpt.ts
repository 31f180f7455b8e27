/** ShareGPT data sets, where `conversations` is the turns of one conversation. */
import { labelOf, listOf, objectOf } from '../../io/loose';
import { DialectTranscript, isLoggedMessage } from './dialects';
import { factsIn } from './facts';
import type { TraceFormat } from './reader';
import { eachRecord } from './records';
import { toolsOf } from './values';

export const shareGpt: TraceFormat = {
  title: 'ShareGPT conversations',
  together: true,
  recognises: (first) => !first.messages && isLoggedMessage(listOf(first.conversations)[0]),
  whyEmpty: 'None of its conversations has any turns.',
  read: eachRecord((record, remarks) =>
    new DialectTranscript(remarks, record.system).addAll(record.conversations).trace({
      name: labelOf(record.id) ?? '',
      ...factsIn({ ...objectOf(record.metadata), ...record }, remarks),
      model: labelOf(record.model),
      tools: toolsOf(record.tools),
    }),
  ),
};
