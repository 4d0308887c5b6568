#!/usr/bin/env bash
# Asks the tutorial's model to say hello, and prints each answer. It never retries, and stops at the first failure.
# Usage: ask.sh [COUNT], with OPENAI_BASE_URL and OPENAI_API_KEY exported.
set -euo pipefail
: "${OPENAI_BASE_URL:?export it, as step 4 of docs/tutorial.md does}"
: "${OPENAI_API_KEY:?export it, as step 4 of docs/tutorial.md does}"

for _ in $(seq "${1:-1}"); do
  curl -sS --fail --max-time 60 "$OPENAI_BASE_URL/chat/completions" \
    -H "authorization: Bearer $OPENAI_API_KEY" -H 'content-type: application/json' \
    -d '{"model": "Qwen/Qwen2.5-0.5B-Instruct", "messages": [{"role": "user", "content": "Say hello."}]}' |
    grep -o '"content":"[^"]*"'
done
