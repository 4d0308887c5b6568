// Management policies, as crossplane-runtime reads them.

/** By the first letters of their actions: Observe, Create, Update, Delete and LateInitialize. */
const SUPPORTED = new Set(
  ['*', '', 'O', 'OL', 'OD', 'OU', 'OUL', 'OC', 'OCL', 'OCD', 'OCDL', 'OCU', 'OCUL', 'OCUD', 'OCUDL'].map(
    (letters) => [...letters].sort().join(''),
  ),
);

export interface Policy {
  supported: boolean;
  /** An empty list pauses the resource. */
  paused: boolean;
  observesOnly: boolean;
  creates: boolean;
  updates: boolean;
  deletes: boolean;
}

export function policyOf({ spec }: any): Policy {
  const actions: string[] = spec.managementPolicies ?? ['*'];
  const letters = [...new Set(actions.map((action) => action[0]))].sort().join('');
  const allows = (action: string) => actions.includes(action) || actions.includes('*');
  return {
    supported: SUPPORTED.has(letters),
    paused: letters === '',
    observesOnly: letters === 'O',
    creates: allows('Create'),
    updates: allows('Update'),
    // Only the cluster-scoped kinds have a deletionPolicy, and policies that are spelt out win over it.
    deletes: allows('Delete') && !(letters === '*' && spec.deletionPolicy === 'Orphan'),
  };
}
