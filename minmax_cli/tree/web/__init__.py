"""Write trees as one web page, with three tabs: the answer, the search in steps, and practice.

Python does all the searching, layout and wording. It reuses the code of the figures, the slides and
the quiz. The page's scripts only show and hide things, and compare what a student types with the
answers that Python has put in the page.

Start at `writer.py`. It gets the list of trees from `tree_list.py`, and the data for each tree from
`lesson.py`. Then it joins that data with the HTML, the style and the scripts in `static/`.

`lesson.py` uses the other modules:

- `numbering.py` gives each vertex a number, by which the page refers to it.
- `walkthrough.py` lists the steps, and what each step changes in the picture.
- `layouts.py` places the vertices for a wide screen and for a phone.
- `frames.py` draws all the pictures of one layout as a single SVG element.
- `practice.py` defines a question for practice.
- `search_questions.py` makes the questions about a search.
- `backing_up_questions.py` makes the questions for a tree with --players or --unknown. To *back up*
  is to find a vertex's value from the values of its children.
"""
