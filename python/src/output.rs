//! The arrays that one call returns. They are new each time, so a later step never changes them.

use labyrinth::game::Rules;
use numpy::ndarray::{Array, ArrayView2, IntoDimension};
use numpy::{Element, IntoPyArray, ToPyArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::cells;
use crate::ending::add_ending;
use crate::episode::{Episode, STATE_LEN};

/// The form of one observation and its info.
#[derive(Clone, Copy)]
pub struct Form {
    pub is_map: bool,
    pub view: [usize; 2],
    /// Whether `info` has the same keys on every step, and no text.
    pub has_numeric_info: bool,
}

impl Form {
    pub fn new(is_map: bool, has_numeric_info: bool, rules: &Rules) -> Self {
        let side = 2 * rules.scan_radius as usize + 1;
        Self {
            is_map,
            has_numeric_info,
            view: if is_map { [rules.size.rows(), rules.size.cols()] } else { [side; 2] },
        }
    }

    fn cells(self) -> usize {
        self.view[0] * self.view[1]
    }
}

/// What every environment shows, one after the other.
#[derive(Clone)]
pub struct Output {
    form: Form,
    views: Vec<u8>,
    /// This and `positions` are empty for scans.
    visited: Vec<u8>,
    positions: Vec<[i64; 2]>,
    states: Vec<[f32; STATE_LEN]>,
    action_masks: Vec<[i8; 4]>,
    levels: Vec<i64>,
}

/// The part of an [`Output`] that one thread writes.
pub struct Part<'a> {
    form: Form,
    views: &'a mut [u8],
    visited: &'a mut [u8],
    positions: &'a mut [[i64; 2]],
    states: &'a mut [[f32; STATE_LEN]],
    action_masks: &'a mut [[i8; 4]],
    levels: &'a mut [i64],
}

impl Output {
    pub fn new(form: Form, count: usize) -> Self {
        let maps = if form.is_map { count } else { 0 };
        Self {
            form,
            views: vec![0; count * form.cells()],
            visited: vec![0; maps * form.cells()],
            positions: vec![[0; 2]; maps],
            states: vec![[0.0; STATE_LEN]; count],
            action_masks: vec![[0; 4]; count],
            levels: vec![0; count],
        }
    }

    /// Parts of `len` environments each.
    pub fn parts(&mut self, len: usize) -> impl Iterator<Item = Part<'_>> {
        let form = self.form;
        let mut views = self.views.chunks_mut(len * form.cells());
        let mut visited = self.visited.chunks_mut(len * form.cells());
        let mut positions = self.positions.chunks_mut(len);
        let mut states = self.states.chunks_mut(len);
        let mut action_masks = self.action_masks.chunks_mut(len);
        let mut levels = self.levels.chunks_mut(len);
        std::iter::from_fn(move || {
            Some(Part {
                form,
                views: views.next()?,
                visited: visited.next().unwrap_or_default(),
                positions: positions.next().unwrap_or_default(),
                states: states.next()?,
                action_masks: action_masks.next()?,
                levels: levels.next()?,
            })
        })
    }

    /// The observations and the infos of a batch. NumPy takes over the memory without a copy.
    pub fn into_dicts(self, py: Python<'_>) -> PyResult<Dicts<'_>> {
        let (count, [rows, cols]) = (self.levels.len(), self.form.view);
        let (observation, info) = (PyDict::new(py), PyDict::new(py));
        // The keys are in the order of a `Dict` space, which sorts them.
        if self.form.is_map {
            let positions = array(py, self.positions.into_flattened(), [count, 2]);
            observation.set_item(intern!(py, "position"), positions)?;
        }
        let states = array(py, self.states.into_flattened(), [count, STATE_LEN]);
        observation.set_item(intern!(py, "state"), states)?;
        observation.set_item(intern!(py, "view"), array(py, self.views, [count, rows, cols]))?;
        if self.form.is_map {
            let visited = array(py, self.visited, [count, rows, cols]);
            observation.set_item(intern!(py, "visited"), visited)?;
        }
        info.set_item(intern!(py, "level"), self.levels.into_pyarray(py))?;
        let action_masks = array(py, self.action_masks.into_flattened(), [count, 4]);
        info.set_item(intern!(py, "action_mask"), action_masks)?;
        Ok((observation, info))
    }

    /// The observation and the info of a single environment, for which this output has room.
    /// For arrays this small, a copy is quicker than handing their memory to NumPy.
    pub fn show_one<'py>(&mut self, py: Python<'py>, episode: &Episode) -> PyResult<Dicts<'py>> {
        self.parts(1).next().expect("it has room for one").write(0, episode);
        let grid = |cells| {
            let grid = ArrayView2::<u8>::from_shape(self.form.view, cells);
            grid.expect("the cells fill the view").to_pyarray(py)
        };
        let (observation, info) = (PyDict::new(py), PyDict::new(py));
        if self.form.is_map {
            observation.set_item(intern!(py, "position"), self.positions[0].to_pyarray(py))?;
        }
        observation.set_item(intern!(py, "state"), self.states[0].to_pyarray(py))?;
        observation.set_item(intern!(py, "view"), grid(&self.views))?;
        if self.form.is_map {
            observation.set_item(intern!(py, "visited"), grid(&self.visited))?;
        }
        info.set_item(intern!(py, "level"), self.levels[0])?;
        info.set_item(intern!(py, "action_mask"), self.action_masks[0].to_pyarray(py))?;
        add_ending(&info, episode, self.form.has_numeric_info)?;
        Ok((observation, info))
    }
}

pub type Dicts<'py> = (Bound<'py, PyDict>, Bound<'py, PyDict>);

impl Part<'_> {
    #[inline(always)]
    pub fn write(&mut self, index: usize, episode: &Episode) {
        let (seen, area) = (episode.seen(), self.form.cells());
        let view = &mut self.views[index * area..][..area];
        if self.form.is_map {
            view.copy_from_slice(seen.view().as_bytes());
            cells::encode(view);
            cells::write_visited(seen, &mut self.visited[index * area..][..area]);
            self.positions[index] = [seen.position().row as i64, seen.position().col as i64];
            self.action_masks[index] = episode.scanner.action_mask(seen.position());
        } else {
            self.action_masks[index] = episode.scanner.write_scan(seen.position(), view);
        }
        self.states[index] = episode.state();
        self.levels[index] = episode.level as i64;
    }
}

/// Hands the values to NumPy without a copy.
pub fn array<T: Element>(
    py: Python<'_>,
    values: Vec<T>,
    shape: impl IntoDimension,
) -> Bound<'_, PyAny> {
    let array = Array::from_shape_vec(shape.into_dimension(), values);
    array.expect("the values fill the shape").into_pyarray(py).into_any()
}
