//! The arrays that one call returns. They are new each time, so a later step never changes them.

use labyrinth::game::Rules;
use numpy::ndarray::{ArrayD, IxDyn};
use numpy::{Element, IntoPyArray};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::cells;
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
pub struct Output {
    form: Form,
    views: Vec<u8>,
    /// Empty for scans, as `positions` is.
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

    /// The observation and the info. Unless `batched`, they lack the first axis.
    pub fn into_dicts(self, py: Python<'_>, batched: bool) -> PyResult<Dicts<'_>> {
        let batch = batched.then_some(self.levels.len());
        let (observation, info) = (PyDict::new(py), PyDict::new(py));
        // The keys are in the order of a `Dict` space, which sorts them.
        if self.form.is_map {
            let positions = array(py, self.positions.into_flattened(), batch, &[2]);
            observation.set_item(intern!(py, "position"), positions)?;
        }
        let states = array(py, self.states.into_flattened(), batch, &[STATE_LEN]);
        observation.set_item(intern!(py, "state"), states)?;
        observation.set_item(intern!(py, "view"), array(py, self.views, batch, &self.form.view))?;
        if self.form.is_map {
            let visited = array(py, self.visited, batch, &self.form.view);
            observation.set_item(intern!(py, "visited"), visited)?;
        }
        if batched {
            info.set_item(intern!(py, "level"), self.levels.into_pyarray(py))?;
        } else {
            info.set_item(intern!(py, "level"), self.levels[0])?;
        }
        let action_masks = array(py, self.action_masks.into_flattened(), batch, &[4]);
        info.set_item(intern!(py, "action_mask"), action_masks)?;
        Ok((observation, info))
    }
}

pub type Dicts<'py> = (Bound<'py, PyDict>, Bound<'py, PyDict>);

impl Part<'_> {
    /// Writes the environments from `first` on.
    pub fn write<'e>(
        &mut self,
        first: usize,
        episodes: impl ExactSizeIterator<Item = &'e Episode>,
    ) {
        let area = self.form.cells();
        let views = &mut self.views[first * area..][..episodes.len() * area];
        for ((index, episode), view) in (first..).zip(episodes).zip(views.chunks_exact_mut(area)) {
            let seen = episode.seen();
            if self.form.is_map {
                view.copy_from_slice(seen.view().as_bytes());
                cells::write_visited(seen, &mut self.visited[index * area..][..area]);
                self.positions[index] = [seen.position().row as i64, seen.position().col as i64];
            } else {
                cells::write_scan(seen, view);
            }
            self.states[index] = episode.state();
            self.action_masks[index] = cells::action_mask(seen);
            self.levels[index] = episode.level as i64;
        }
        cells::encode(views);
    }
}

/// Hands the values to NumPy without a copy.
pub fn array<'py, T: Element>(
    py: Python<'py>,
    values: Vec<T>,
    batch: Option<usize>,
    shape: &[usize],
) -> Bound<'py, PyAny> {
    let shape: Vec<usize> = batch.into_iter().chain(shape.iter().copied()).collect();
    let array = ArrayD::from_shape_vec(IxDyn(&shape), values).expect("the values fill the shape");
    array.into_pyarray(py).into_any()
}
