// Carries a request to the server. The site, which has none, puts a file of its own in this one's place.

/** @type {(name: string, request: {body?: Blob | string, signal?: AbortSignal}) => Promise<Response>} */
export const post = (name, request) => fetch(`api/${name}`, { method: "POST", ...request });
