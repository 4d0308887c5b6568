# The bundle is plain JavaScript, so one build on the builder's own platform serves amd64 and arm64.
FROM --platform=$BUILDPLATFORM node:24-slim AS build
WORKDIR /app
COPY package.json package-lock.json ./
RUN npm ci --ignore-scripts
COPY LICENSE tsconfig.json ./
COPY scripts/build.ts scripts/notices.ts scripts/
COPY package/configuration package/configuration
COPY src src
RUN npm run build

FROM gcr.io/distroless/nodejs24-debian13:nonroot
COPY --from=build /app/dist /app
# A number, so that Kubernetes can verify runAsNonRoot.
USER 65532:65532
EXPOSE 9443 8080
# Without this, glibc gives each of V8's threads an arena of its own, and keeps the memory that each frees.
ENV MALLOC_ARENA_MAX=1
# --max-semi-space-size: almost nothing outlives a call, so a larger young generation would only hold more garbage.
# --no-allocation-site-pretenuring: V8 would take a call's objects for long-lived ones, which cost far more to collect.
# --heap-growing-percent: V8's own choice collects far too often in a small pod, and keeps too much garbage in a large one.
ENTRYPOINT ["/nodejs/bin/node", "--max-semi-space-size=8", "--no-allocation-site-pretenuring", "--heap-growing-percent=55", "/app/main.js"]
