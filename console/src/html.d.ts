// The bundler gives such a file as text.
declare module "*.html" {
  const text: string;
  export default text;
}
