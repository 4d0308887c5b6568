// A managed resource's management policies say what its provider may do on the workload cluster.

export type Policies = readonly string[];

export const ALL_POLICIES: Policies = ['*'];
export const WITHOUT_DELETE: Policies = ['Observe', 'Create', 'Update'];

export function allows(policies: Policies, action: 'Create' | 'Update' | 'Delete'): boolean {
  return policies.includes('*') || policies.includes(action);
}

export function withoutDelete(policies: Policies): Policies {
  return policies.includes('*') ? WITHOUT_DELETE : policies.filter((policy) => policy !== 'Delete');
}
