// The built-in queries of v0.1.0. An Object has one until its XR's first pass after an upgrade, and a saved file for good.
// This text must not change.

const ADDRESS = [
  'has(object.status) && has(object.status.addresses) && object.status.addresses.exists(a, has(a.value) && (!has(a.type) || a.type in ["IPAddress","Hostname"]) && a.value.matches("^[0-9A-Za-z.:-]+$") && !a.value.matches("^[0.:]+$"))',
  '!(has(object.status.conditions) && object.status.conditions.exists(c, c.type == "Accepted" && c.status == "False" && (!has(c.observedGeneration) || c.observedGeneration == object.metadata.generation)))',
];

const PROGRAMMED = [
  ...ADDRESS,
  '(has(object.status.conditions) && object.status.conditions.exists(c, c.type == "Programmed" && c.status == "True" && (!has(c.observedGeneration) || c.observedGeneration == object.metadata.generation)))',
  '!(has(object.status.listeners) && object.status.listeners.exists(l, has(l.conditions) && l.conditions.exists(c, c.type == "ResolvedRefs" && c.status == "False")))',
];

export const RELEASED_QUERIES = { Address: ADDRESS.join('\n&& '), Programmed: PROGRAMMED.join('\n&& ') };
