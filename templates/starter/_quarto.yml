# This key makes the folder a featurelift project. Each text may also be one string for all languages.
featurelift:
  languages: [ru, en]
  title:
    ru: Мои уроки
    en: My lessons
  description:
    ru: Короткие задачи по анализу данных. Все числа вычисляются при сборке сайта.
    en: Short puzzles about data, with every number computed when the site is built.
  credit: # the footer of every page, in Markdown
    ru: Сайт собран с помощью featurelift.
    en: Built with featurelift.
