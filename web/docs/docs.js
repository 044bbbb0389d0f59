// Starts the browser for the API's spec.

const STREAM_SECONDS = 3;

/** @type {(options: object) => void} */
const swaggerUi = Reflect.get(globalThis, "SwaggerUIBundle");

/**
 * Swagger UI shows a reply once it is complete, so an event stream is cut short.
 * @type {(url: string, options: RequestInit) => Promise<Response>}
 */
async function fetchToEnd(url, options) {
  const response = await fetch(url, options);
  if (!response.body || !response.headers.get("content-type")?.startsWith("text/event-stream"))
    return response;
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let [text, remark] = ["", ""];
  setTimeout(() => {
    remark = `: this page stops listening after ${STREAM_SECONDS} seconds; curl -N goes on\n`;
    reader.cancel();
  }, STREAM_SECONDS * 1000);
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) text += chunk.value;
  return Object.defineProperty(new Response(text + remark, response), "url", { value: response.url });
}

/**
 * Swagger UI goes from a first-level heading straight to the third, which misleads a screen reader.
 * @type {(operations: unknown, system: {React: {createElement: (...parts: unknown[]) => object}}) => (props: object) => object}
 */
function withHeading(operations, { React: { createElement } }) {
  return (props) =>
    createElement("div", null, createElement("h2", null, "Routes"), createElement(operations, props));
}

// Swagger UI has a dark theme, but does not choose it by itself.
const darkTheme = matchMedia("(prefers-color-scheme: dark)");
const followTheme = () => document.documentElement.classList.toggle("dark-mode", darkTheme.matches);
darkTheme.addEventListener("change", followTheme);
followTheme();

swaggerUi({
  url: "/openapi.yaml",
  dom_id: "#spec",
  // The validator is a service on another host.
  validatorUrl: null,
  tryItOutEnabled: true,
  plugins: [{ wrapComponents: { operations: withHeading } }],
  requestInterceptor: (/** @type {object} */ request) => Object.assign(request, { userFetch: fetchToEnd }),
});
