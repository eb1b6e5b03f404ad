# The full image has the compiler that better-sqlite3 needs when no prebuilt binary fits.
FROM node:24-bookworm AS build
WORKDIR /app
COPY . .
# The Prisma CLI and TypeScript are optional peers of @prisma/client, so --omit=dev alone would keep them.
RUN npm ci \
    && npm prune --omit=dev --omit=optional --ignore-scripts \
    && rm -r node_modules/better-sqlite3/deps

FROM node:24-bookworm-slim
WORKDIR /app
COPY --from=build /app/package.json /app/schema.graphql ./
COPY --from=build /app/node_modules node_modules
COPY --from=build /app/prisma prisma
COPY --from=build /app/dist dist
RUN chmod +x dist/cli/main.js \
    && ln -s /app/dist/cli/main.js /usr/local/bin/worklog \
    && install -d -o node -g node /data

USER node
ENV NODE_ENV=production \
    WORKLOG_HOST=0.0.0.0 \
    WORKLOG_PORT=4000 \
    WORKLOG_DATABASE_URL=file:/data/worklog.db
VOLUME /data
EXPOSE 4000
HEALTHCHECK --interval=10s --start-period=20s \
    CMD ["node", "-e", "fetch(`http://127.0.0.1:${process.env.WORKLOG_PORT}/healthz`).then((reply) => process.exit(reply.ok ? 0 : 1))"]
CMD ["worklog", "serve"]
