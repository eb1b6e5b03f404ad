/** On first use, and without the Web Crypto that an `import` of it would load too. */
const crypto = () => process.getBuiltinModule('node:crypto');

export const randomId = () => crypto().randomUUID();

/** The same id for the same parts. */
export const idOf = (...parts: unknown[]) => crypto().hash('sha256', JSON.stringify(parts));
