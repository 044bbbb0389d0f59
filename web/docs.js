// Starts the browser for the API's spec.

/** @type {(options: object) => void} */
const swaggerUi = Reflect.get(globalThis, "SwaggerUIBundle");

// The validator is a service on another host.
swaggerUi({ url: "/openapi.yaml", dom_id: "#spec", validatorUrl: null, tryItOutEnabled: true });
