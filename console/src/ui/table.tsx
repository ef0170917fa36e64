import type { ComponentChildren, JSX } from "preact";

interface TableProps {
  class: string;
  /** The last column is for each row's buttons, and has none. */
  headings: string[];
  children: ComponentChildren;
}

export function Table({ headings, children, ...props }: TableProps): JSX.Element {
  return (
    <table class={`listing ${props.class}`}>
      <thead>
        <tr>
          {headings.map((heading) => (
            <th>{heading}</th>
          ))}
          <td />
        </tr>
      </thead>
      <tbody>{children}</tbody>
    </table>
  );
}
