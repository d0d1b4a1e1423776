//! The guide, and the source of the example programs.

// The pages are the Markdown files beside this one. Of two definitions of a link the first counts, so
// `links.md` redirects a page's links from files to rustdoc.

search_core::guide! {
    pages: euler, route, coloring, chromatic;
    examples:
        chromatic "chromatic.rs",
        color "color.rs",
        de_bruijn "de_bruijn.rs",
        dominoes "dominoes.rs",
        euler "euler.rs",
        route "route.rs",
        timetable "timetable.rs",
}
