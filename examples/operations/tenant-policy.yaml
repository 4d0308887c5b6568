# Keeps tenants from freezing their XRs. A frozen one ignores allowedNamespaces, drains and revoked keys, and holds
# up the deletion of its clusters. See docs/deleting.md. It needs Kubernetes v1.30 or later on the control plane.
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicy
metadata:
  name: serving-stack-tenants
spec:
  failurePolicy: Fail
  matchConstraints:
    resourceRules:
      - apiGroups: [inference.fn.crossplane.io]
        apiVersions: ['*']
        resources: [servingpools, modelroutes, apikeys, modelservices]
        operations: [CREATE, UPDATE, DELETE]
  matchConditions:
    # Whoever may edit InferenceClusters is no tenant: administrators, Crossplane and the garbage collector.
    - name: is-a-tenant
      expression: >-
        !authorizer.group('inference.fn.crossplane.io').resource('inferenceclusters').check('update').allowed()
  variables:
    - name: before
      expression: "request.operation == 'CREATE' ? dyn({}) : dyn(oldObject)"
    - name: after
      expression: "request.operation == 'DELETE' ? dyn(oldObject) : dyn(object)"
  validations:
    - expression: >-
        ['crossplane.io/paused', 'crossplane.io/poll-interval'].all(key,
          variables.after.?metadata.?annotations[?key] == variables.before.?metadata.?annotations[?key])
      message: only an administrator may change the annotations crossplane.io/paused and crossplane.io/poll-interval
      reason: Forbidden
    # It chooses the Composition and its revision, and lists the composed resources.
    - expression: variables.after.?spec.?crossplane == variables.before.?spec.?crossplane
      message: only an administrator may change spec.crossplane; use kubectl apply or patch, which leave it as it is
      reason: Forbidden
    # No function runs for an XR that is being deleted, and what it composed stays for as long as it does.
    - expression: >-
        variables.after.?metadata.?finalizers.orValue([]).all(finalizer,
          finalizer in variables.before.?metadata.?finalizers.orValue([]))
      message: only an administrator may add a finalizer
      reason: Forbidden
    # Its Objects and Usages would stay, with no XR to remove them.
    - expression: >-
        request.operation != 'DELETE' ||
        (request.options.?propagationPolicy.orValue('') != 'Orphan' && !request.options.?orphanDependents.orValue(false))
      message: only an administrator may delete with --cascade=orphan
      reason: Forbidden
---
apiVersion: admissionregistration.k8s.io/v1
kind: ValidatingAdmissionPolicyBinding
metadata:
  name: serving-stack-tenants
spec:
  policyName: serving-stack-tenants
  validationActions: [Deny]
